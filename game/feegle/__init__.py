"""feegle: Willpower, Drunkenness, Wyrd and Wailey, after the *Wee Free* RPG."""
