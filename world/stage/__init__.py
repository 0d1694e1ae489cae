"""The world's only contact with Evennia's sessions, accounts and objects."""

CHARACTER = "typeclasses.characters.Character"
ROOM = "typeclasses.rooms.Room"
EXIT = "typeclasses.exits.Exit"
