"""The site's own routes."""

from server.web.views import (
    calendar,
    characters,
    chargen,
    entrance,
    feed,
    manifest,
    manual,
    password,
    plots,
    preferences,
    profile,
    record,
    rooms,
    scenes,
    staff,
    story,
    subjects,
    theme,
    wiki,
)
from world.core.app import App


def register(app: App) -> None:
    app.route("", record.front, "front")
    app.route("play/", entrance.play, "play")
    app.route("chargen/", chargen.page, "chargen")
    app.route("chargen/sheet/", chargen.sheet, "chargen_sheet")
    app.route("chargen/review/", chargen.review, "chargen_review")
    app.route("chargen/apply/", chargen.apply, "chargen_apply")
    app.route("login/", entrance.login, "login")
    app.route("signup/", entrance.signup, "signup")
    app.route("logout/", entrance.logout, "logout")
    app.route("password/", password.change, "password")
    app.route("settings/", preferences.page, "settings")
    app.route("push/", preferences.push, "push")
    app.route("ticket/", entrance.ticket, "ticket")
    app.route("health", entrance.health)
    app.route("facts/", record.ledger, "facts")
    app.route("facts/<int:key>/", record.fact, "fact")
    app.route("facts/feed.atom", feed.new_facts, "feed")
    app.route("story/", story.story, "story")
    app.route("story/<int:week>/", story.story, "story_week")
    app.route("story/feed.atom", story.feed, "story_feed")
    app.route("roster/", story.roster, "roster")
    app.route("search/", story.everything, "search")
    app.route("plots/", plots.listing, "plots")
    app.route("plots/<int:key>/", plots.plot, "plot")
    app.route("plots/<int:key>/seal.txt", plots.seal, "plot_seal")
    app.route("groups/", plots.group_listing, "groups")
    app.route("groups/<int:key>/", plots.group, "group")
    app.route("subjects/", subjects.listing, "subjects")
    app.route("subjects/<int:key>/", subjects.subject, "subject")
    app.route("subjects/<int:key>/edit/", wiki.edit, "subject_edit")
    app.route("subjects/<int:key>/history/", wiki.history, "subject_history")
    app.route("subjects/<int:key>/picture.webp", wiki.picture, "subject_picture")
    app.route("characters/<int:key>/subject/", subjects.of_character, "character_subject")
    app.route("conflicts/<int:key>/", record.conflict, "conflict")
    app.route("conflicts/<int:key>/record.json", record.download, "record")
    app.route("characters/", characters.characters, "characters")
    app.route("characters/<int:key>/", characters.character, "character")
    app.route("characters/<int:key>/portrait.webp", profile.portrait, "portrait")
    app.route("characters/<int:key>/portrait/remove/", profile.remove_portrait, "portrait_remove")
    app.route("map/", rooms.neighbourhood, "map")
    app.route("map/<int:key>/", rooms.neighbourhood, "map_around")
    app.route("manifest.webmanifest", manifest.manifest, "manifest")
    app.route("profile/", profile.edit, "profile")
    app.route("logs/", record.logs, "logs")
    app.route("logs/<int:key>/", record.log, "log")
    app.route("scenes/", scenes.listing, "scenes")
    app.route("scenes/<int:key>/", scenes.story, "scene")
    app.route("scenes/<int:key>/story.txt", scenes.as_text, "scene_text")
    app.route("scenes/<int:key>/story.html", scenes.as_html, "scene_html")
    app.route("events/", calendar.listing, "events")
    app.route("events/calendar.ics", calendar.feed, "events_feed")
    app.route("help/", manual.contents, "help")
    app.route("help/<str:name>/", manual.page, "page")
    app.route("theme/<str:name>", theme.file, "theme")
    app.route("staff/", staff.desk, "staff")
