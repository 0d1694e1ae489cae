"""News, and the templates that staff offer."""

from commands import parsing
from commands.base import STAFF, Command
from game import theme
from game.names import choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.text import bare, sentence, words
from world.characters import chargen, fields
from world.core import settings
from world.core.app import App
from world.presence import client_state
from world.roleplay import scenes
from world.staff import tuning
from world.staff.events import SettingChanged
from world.stage import sessions
from world.theme import news, screens, templates


class CmdNews(Command):
    """Read the news from staff. Each item is also shown once, when you log in.

    Usage:
      news [page]    The latest first.
      news/post <subject> = <text>    Staff: post some. It is kept on the announcements board, where 'bb' edits it.

    Example:
      news
    """

    key = "news"
    help_category = "post"

    def run(self) -> None:
        if self.text and not self.text.isdecimal():
            raise self.usage("'news' takes only the number of a page. For a topic, type 'help <topic>'.")
        self.show(*screens.news_page(parsing.page_number(self.text)))
        news.take_unread(self.who)

    def on_post(self) -> None:
        self.staff_only()
        subject, text = self.both()
        post = news.post(
            self.who, fields.subject(subject), words(text, "news/post Friday = We open at eight.")
        )
        self.reply(
            f"Everyone will read it at their next login. 'bb/remove {post.board}/{post.pk}' takes it down."
        )


class CmdTemplate(Command):
    """Choose the ready-made characters that 'chargen' offers.

    Usage:
      template [name]    List them, or see one.
      template/copy <new name> = <name>    Add one, starting from another.
      template/set <name> = <field>: <value>    Change a field, or the blurb. Put | between several.
      template/remove <name>    Remove one that was added or changed.
      template/hide <name or all>    Stop offering a built-in one. A partner that uses it still works.
      template/show <name or all>    Offer it again.

    A name means a template of this room's ruleset. For another's, write <ruleset>/<name>.

    Example:
      template
    """

    key = "template"
    aliases = ["templates"]
    locks = STAFF
    help_category = "staff"

    def run(self) -> None:
        if self.text:
            self.show(*screens.template(*self._template(self.text)))
        else:
            self.show(*(block for rules in RULESETS.values() for block in screens.template_list(rules)))

    def on_copy(self) -> None:
        new, old = self.both()
        rules, name = self._template(old)
        made = templates.copy(
            self.who, rules, new.removeprefix(f"{rules.name}/"), chargen.templates(rules)[name]
        )
        self.show(*screens.template(rules, made))

    def on_set(self) -> None:
        typed, changes = self.both()
        parts = [each.partition(":") for each in sentence(changes, cap=4000).split("|")]
        if not all(value.strip() for _, _, value in parts):
            raise self.usage("Give each field as its name, a colon and its value.")
        rules, name = self._template(typed)
        templates.change(self.who, rules, name, {field: value.strip() for field, _, value in parts})
        self.show(*screens.template(rules, name))

    def on_remove(self) -> None:
        rules, name = self._template(self.needed())
        templates.remove(self.who, rules, name)
        self.show(*screens.template_list(rules))

    def on_hide(self) -> None:
        self._set_hidden(hide=True)

    def on_show(self) -> None:
        self._set_hidden(hide=False)

    def _set_hidden(self, *, hide: bool) -> None:
        rules, typed = self._in_ruleset(self.needed())
        setting, hidden = theme.hidden(rules), theme.hidden_names(rules, settings.rates())
        if hide and bare(typed) in chargen.stored(rules):
            raise Refusal(
                f"Only a built-in template is hidden. Type 'template/remove {rules.name}/{bare(typed)}'."
            )
        named = set(filter(None, setting.parse(typed).split(", ")))
        tuning.set_value(
            self.who, setting, setting.parse(",".join(hidden | named if hide else hidden - named) or "none")
        )
        self.show(*screens.template_list(rules))

    def _in_ruleset(self, typed: str) -> tuple[AnyRuleset, str]:
        ruleset, slash, name = typed.rpartition("/")
        return RULESETS[choose(ruleset, RULESETS, "ruleset")] if slash else scenes.ruleset_in_play(
            self.who.id
        ), name

    def _template(self, typed: str) -> tuple[AnyRuleset, str]:
        rules, name = self._in_ruleset(typed)
        return rules, choose(name, chargen.templates(rules), f"{rules.name} template")


def register(app: App) -> None:
    app.command(CmdNews)
    app.command(CmdTemplate)
    app.listener(SettingChanged, _keep_a_template, in_transaction=True)
    app.listener(SettingChanged, _send_new_wording)


def _keep_a_template(event: SettingChanged) -> None:
    if event.name.endswith((".hidden", ".enabled")):
        templates.check_some_are_offered()


def _send_new_wording(event: SettingChanged) -> None:
    if event.name in (theme.CALENDAR.name, theme.LABELS.name):
        for each in sessions.online():
            client_state.send_surroundings(each.person)
