"""Mail's registrations."""

from world.characters.events import Deleting
from world.core.app import App
from world.mail import mail


def register(app: App) -> None:
    app.text(mail.LETTER, mail.SENT)
    app.listener(Deleting, lambda event: mail.empty_mailbox(event.character), in_transaction=True)
