"""Has the running game take the world files that are handed to it. It is here, since they are checked against its verbs."""

from commands.manual.index import is_game_verb
from world.core.app import App
from world.worldfiles import handover


def register(app: App) -> None:
    app.job(lambda: handover.take_requests(is_game_verb), every=1)
