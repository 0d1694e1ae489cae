"""Ready-made rocket characters. Each is strong in two Attributes, and owns every kind of Equipment."""

from game.rocket.state import ATTRIBUTES
from game.sheet import Template


def _template(blurb: str, *lists: str) -> Template:
    return Template(blurb, dict(zip(ATTRIBUTES, lists, strict=True)))


TEMPLATES = {
    "bruiser": _template(
        "A dockside legend who would rather not hit you.",
        "Brawler, Iron Jaw, Built Like a Door, Second Wind, Old Revolver (gear)",
        "Quiet Menace, Keeps Promises, Dockers' Union (connections)",
        "Knows the Alleys, Dark Overcoat (gear)",
        "Smells a Setup, Little Black Book (data)",
        "Getaway Driver, Percussive Repair, Delivery Van (gear)",
        "Pulls the Plug, Police Scanner (gear)",
    ),
    "grifter": _template(
        "Six names, five passports and one very good suit.",
        "Runs in Dress Shoes, Sword Cane (gear)",
        "Silver Tongue, Cold Reader, Honest Face, Tailored Suit (gear), Society Friends (connections)",
        "Sleight of Hand, Quick Change, Smoke and Mirrors, Forged Papers (data)",
        "Counts Cards, Blackmail File (data)",
        "Loads Dice, Borrowed Roadster (gear)",
        "Talks Past Help Desks, Fakes a Signal",
    ),
    "burglar": _template(
        "Was never here, and has the silverware to prove it.",
        "Climber, Lands Like a Cat, Grappling Line (gear)",
        "Forgettable, Trusted Fence (connections)",
        "Soft Step, Patient as Stone, Double-Jointed, Night Eyes, Lockpicks (gear)",
        "Cases the Joint, Floor Plans (data)",
        "Safecracker, Listens to Gears, Glass Cutter (gear)",
        "Blinds Cameras, Alarm Codes (data)",
    ),
    "hacker": _template(
        "Has not slept since Tuesday, and knows what you did on Monday.",
        "Runs on Coffee, Stun Gun (gear)",
        "Online Legend, Night Forum (connections)",
        "Leaves No Logs, Hood Up",
        "Sees Patterns, Total Recall, Leaked Archive (data), Thinks Sideways",
        "Steady Solder, Tiny Drone (gear)",
        "Code Poet, Phone Phreak, Reads Raw Packets, Custom Deck (gear), Zero-Day (data)",
    ),
    "rocketeer": _template(
        "Builds it at night, flies it at dawn, apologises by noon.",
        "Walks Away from Crashes, Strong Grip, Heavy Wrench (gear)",
        "Infectious Enthusiasm, Ground Crew (connections)",
        "Flies Under the Radar, Looks Like Maintenance",
        "Does the Sums, Test Notebooks (data)",
        "Ace Pilot, Jury-Rigger, Hears What Is Wrong, Rocket Pack (gear), Toolbox (gear)",
        "Radio Ham, Hot-Wires Anything, Guidance Tapes (data)",
    ),
    "detective": _template(
        "Asks one more question, always on the way out.",
        "Takes a Punch, Service Pistol (gear)",
        "Good Listener, One More Thing, Precinct Friends (connections), Street Informers (connections)",
        "Shadows a Suspect, Shabby Raincoat (gear)",
        "Notices Everything, Knows the Law, Never Lets Go, Long Memory, Case Files (data)",
        "Keeps the Car Alive, Picks Handcuffs",
        "Darkroom Skills, Wiretap (gear)",
    ),
}

SPARES = {
    "physical": ("Quick", "Tough", "Long Reach", "Sure-Footed", "Tireless"),
    "social": ("Good Manners", "Poker Face", "Big Laugh", "Haggler", "Remembers Names"),
    "stealth": ("Light Sleeper", "Blends In", "Holds Still", "Back Doors", "Covers Tracks"),
    "intellectual": ("Well Read", "Good with Maps", "Quick Study", "Chess Player", "Three Languages"),
    "mechanical": ("Handy", "Knows Knots", "Scrounger", "Rides Anything", "Welder"),
    "technological": ("Reads the Manual", "Fast Typist", "Early Adopter", "Keeps Backups", "Tinkerer"),
}
"""What fills out a template when staff allow more Traits than it has."""
