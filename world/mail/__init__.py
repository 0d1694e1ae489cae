"""Letters between characters. The command is in commands/mail.py, and the tables in world/models/mail.py."""
