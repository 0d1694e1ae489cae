"""Showing the hooks at login and at home, and sending each week's story."""

from game.conflict import Player
from game.screen import Block, Hint, heading
from world.core.app import App
from world.stage import notify
from world.story import hooks, issues, search, views


def register(app: App) -> None:
    app.greetings.append(_greet)
    app.home_leads.append(hooks.home_section)
    app.home_leads.append(lambda who: [search.form()])
    app.job(issues.send_if_due)


def _greet(who: Player) -> list[Block]:
    best = hooks.best(who, hooks.AT_LOGIN)
    notify.send([who.id], hooks.message(best))
    is_new = views.read_to(who) is None
    story = Hint(
        "story", "Read the story so far." if is_new else "Read what has happened since you last did."
    )
    return [heading("What you can do now"), *hooks.as_hints(best), story]
