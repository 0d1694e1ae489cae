"""The registrations of requests."""

from world.core.app import App
from world.requests import requests


def register(app: App) -> None:
    app.text(requests.TEXT, requests.NOTE)
