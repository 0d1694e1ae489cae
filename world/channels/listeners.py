"""The registrations of channels."""

from world.channels import channels, managing
from world.characters.events import BlockMade, Deleting
from world.core.app import App


def register(app: App) -> None:
    app.text(managing.TEXT, channels.LINE)
    app.listener(
        BlockMade,
        lambda event: managing.drop_invitations_between(event.who, event.other),
        in_transaction=True,
    )
    app.listener(Deleting, lambda event: channels.forget(event.character), in_transaction=True)
    app.job(channels.forget_old_lines)
