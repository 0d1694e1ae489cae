"""Bringing pages and channel lines to their readers."""

from world.characters import blocking
from world.comms import channel
from world.comms import chat_events as events
from world.core.app import App
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.PageSent, _show_page)
    app.listener(events.ChannelSpoken, _show_channel_line)


def _show_page(event: events.PageSent) -> None:
    notify.tell({each.id for each in (event.who, *event.recipients)}, event.line)


def _show_channel_line(event: events.ChannelSpoken) -> None:
    online = (each.person for each in sessions.online())
    notify.tell(
        (each.id for each in online if channel.is_listening(each) and not blocking.between(event.who, each)),
        event.line,
    )
