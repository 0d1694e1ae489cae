"""Turning the webhook on."""

from server import webhook_url
from server.site import Site
from world.core.app import App
from world.staff.webhook import listeners, sending


def register(app: App) -> None:
    sending.sender.url = webhook_url.read()
    sending.sender.site = Site.from_environment().web_url
    listeners.register(app)
