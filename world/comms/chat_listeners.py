"""Bringing pages and channel lines to their readers, and forgetting old ones."""

from game.screen import Hint, in_pane, notice
from world.channels import channels, managing
from world.characters import blocking
from world.characters.events import BlockMade, Deleting
from world.comms import chat_events as events
from world.comms import chat_screens as screens
from world.core.app import App
from world.pages import pages
from world.stage import notify


def register(app: App) -> None:
    app.text(managing.TEXT, channels.LINE, pages.TEXT)
    app.listener(events.PageSent, _show_page)
    app.listener(events.ChannelSpoken, _show_channel_line)
    app.listener(events.InvitedToChannel, _tell_of_invitation, in_transaction=True)
    app.listener(events.RemovedFromChannel, _tell_of_removal, in_transaction=True)
    app.listener(events.ChannelClosed, _tell_of_closing)
    app.listener(
        BlockMade,
        lambda event: managing.drop_invitations_between(event.who, event.other),
        in_transaction=True,
    )
    app.listener(Deleting, lambda event: channels.forget(event.character), in_transaction=True)
    app.listener(Deleting, lambda event: pages.forget(event.character), in_transaction=True)
    app.job(channels.forget_old_lines)
    app.job(pages.forget_old)


def _show_page(event: events.PageSent) -> None:
    who, line = event.who, screens.page_line(event.page)
    everyone = {each.id for each in (who, *event.recipients)}
    notify.tell(everyone, in_pane("pages", line))
    notify.send(everyone, screens.ChannelText.of("page", who.name, line))
    notify.tell([who.id], *screens.absences(event.recipients))


def _show_channel_line(event: events.ChannelSpoken) -> None:
    channel, line = event.line.channel, screens.channel_line(event.line)
    audience = [each.id for each in channels.listeners(channel) if not blocking.between(event.who, each)]
    notify.tell(audience, in_pane("channels", line))
    notify.send(audience, screens.ChannelText.of(channel.name, event.who.name, line))


def _tell_of_invitation(event: events.InvitedToChannel) -> None:
    name = event.channel.name
    notify.tell_or_keep(
        event.guest.id,
        notice(f"{event.who.name} invites you to the channel {name}."),
        Hint(f"channel/join {name}", "Join it."),
        sender=event.who,
        source=managing.TEXT.key(event.channel.pk),
    )


def _tell_of_removal(event: events.RemovedFromChannel) -> None:
    notify.tell_or_keep(
        event.other.id,
        notice(f"{event.who.name} has taken you off the channel {event.channel.name}."),
        sender=event.who,
        source=managing.TEXT.key(event.channel.pk),
    )


def _tell_of_closing(event: events.ChannelClosed) -> None:
    notify.tell(
        {event.who.id, *event.listeners}, notice(f"{event.who.name} has deleted the channel {event.name}.")
    )
