"""Plays benchmarks/samples.txt, and before each player's line tries it with a marker word in it.

Each try is undone. One that stores the word, or shows it to somebody else, is then tried again under each rule that
every kind of text must obey.
"""

import re
from contextlib import contextmanager, suppress
from unittest import mock

from django.db import connection, transaction
from django.test import Client

from benchmarks import sampling
from game import dice
from game.refusal import Refusal
from game.text import Sentence
from tests.crawl import whole_site
from tests.texts import columns
from tests.texts.columns import MARK, has_mark
from world.characters import blocking, lookup, quota
from world.core import clock, ticker, transactions
from world.models import DailyTotal, Fact, Mute, Plot, Profile, Utterance
from world.staff import erasing, moderation, purging
from world.stage import accounts, notify

_NOT_TRIED = ("password", "email", "connect", "create")
"""These change a login, which cannot be undone here. They are tested with the logins."""
_FIRST_WORDS = 3
_SEEDED = dice.seeded

LOOKING_AROUND = (
    "look",
    "look {name}",
    "who",
    "where",
    "finger {name}",
    "sheet {name}",
    "history {name}",
    "recap 60",
    "facts/all",
    "facts/secret",
    "questions",
    "veto",
    "subjects",
    "about {name}",
    "channels",
    "channel/recall Public",
    "bb plots",
    "events",
    "plots",
    "plots/past",
    "groups",
    "titles",
    "story/all",
    "hooks",
    "scenes/open",
    "log",
)
"""What another player types to find an author's words. Conflicts and scenes are also asked for by number."""


def variants(line):
    """A sample with the mark added, and with the mark in place of each of its first words and of its last."""
    first, _, typed = line.partition(" ")
    if first == "ASK":
        return [
            f"{line[: each.end() - 1]} {MARK}{line[each.end() - 1 :]}"
            for each in re.finditer(': "[^"]*"', line)
        ]
    if not first.endswith((":", "!")) or typed.startswith(_NOT_TRIED):
        return []
    verb, _, rest = typed.partition(" ")
    words = list(re.finditer(r"\b[A-Za-z]+\b(?![^{]*})", rest))
    rests = [rest[: each.start()] + MARK + rest[each.end() :] for each in words[:_FIRST_WORDS] + words[-1:]]
    rests += [f"{rest} {MARK}", f"{rest} = {MARK}"]
    return [f"{first[:-1]}: {verb} {each}" for each in dict.fromkeys(rests)]


class Prober(sampling.Run):
    def __init__(self, patch):
        super().__init__(patch)
        self.tried, self.faults = {}, []
        self._tables = set()

    def _step(self, line):
        author = self._players.get(
            line.split()[1] if line.startswith("ASK") else line.split()[0].rstrip(":!")
        )
        if author and author.session.puppet and accounts.role(author.session.uid) == "player":
            for variant in variants(line):
                self._probe(author, variant)
        super()._step(line)

    @contextmanager
    def _undone(self):
        """Undo whatever a block does to the database, the clock and the players' screens."""
        time, states = self.game.time, {each: dict(each.state) for each in self.game.players.values()}
        focuses = {each: dict(each.session.remembered) for each in states}
        places = {each.session.puppet: each.session.puppet.location for each in states if each.session.puppet}
        with (
            transaction.atomic(),
            mock.patch("world.stage.sessions.disconnect"),
            mock.patch("world.stage.sessions.switch"),
            mock.patch("world.stage.accounts.rename"),
            mock.patch("world.stage.accounts.new_character", return_value=9000),
            mock.patch("game.dice.seeded", _SEEDED),  # the samples script only the dice that they roll
        ):
            self._forget_screens()
            yield
            transaction.set_rollback(True)
        self.game.time = time
        for character, room in places.items():
            if character.location != room:  # Evennia's objects are not rolled back
                character.location = room
        transactions.clear_caches()
        ticker._last_run.clear()
        for player, state in states.items():
            player.state, player.blocks, player.session.remembered = state, [], focuses[player]

    def _forget_screens(self):
        for player in self.game.players.values():
            player.blocks.clear()
            player.state.clear()

    def _play(self, line):
        """Play a line, which may be refused. Returns the columns in which it stored the mark."""
        self._tables.clear()

        def note(execute, sql, values, *more):
            if has_mark(values) and (
                found := re.match(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE) "(\w+)"', sql)
            ):
                self._tables.add(found[1])
            return execute(sql, values, *more)

        with connection.execute_wrapper(note), suppress(AssertionError):
            super()._step(line)
        return columns.holding_the_mark(self._tables)

    def _others(self, author, *roles):
        """The other connected players. With no roles given, staff are left out."""
        return [
            each
            for each in self._players.values()
            if each.session.puppet
            and each.session.uid != author.session.uid
            and accounts.role(each.session.uid) in (roles or ("player", "builder"))
        ]

    def _shown_to(self, players):
        return [each.session.puppet.key for each in players if has_mark((each.blocks, each.state))]

    def _found_by(self, players, author):
        """Where the mark is, for players who have been sent it or who look for it, and on the whole site."""
        found = self._shown_to(players)
        numbered = [
            f"{verb} {{{model}}}"
            for verb, model in (("conflict", "ConflictRow"), ("scene/read", "SceneRow"), ("plot", "Plot"))
        ]
        for player in players[:2]:
            for line in (*LOOKING_AROUND, *numbered):
                player.blocks.clear()
                with self.game.committing():
                    player.session.execute_cmd(line.replace("{name}", author.name).format_map(self.blanks))
                found += [line] * bool(self._shown_to([player]))
                player.state.clear()
        site = whole_site(Client(headers={"host": "localhost"}))
        return found + re.findall(f".{{0,40}}{MARK}.{{0,40}}", site, re.IGNORECASE)[:2]

    def _probe(self, player, line):
        author = player.session.puppet.person
        with self._undone():
            before, self.reached = self.reached, set()
            spent = quota.today(author).spent
            stored, shown = self._play(line), self._shown_to(self._others(player))
            is_counted, commands = quota.today(author).spent > spent, frozenset(self.reached)
            self.reached = before
        if not (stored or shown) or (commands, frozenset(stored)) in self.tried:
            return
        self.tried[commands, frozenset(stored)] = line
        kinds = {columns.declared()[each] for each in stored & columns.declared().keys()}
        if not kinds:
            if shown or stored - {"ChannelMember.alias", "AuditEntry.words", "AuditEntry.detail"}:
                self.faults.append(
                    f"{line}: is of no declared kind, and is stored in {stored} and shown to {shown}"
                )
            return
        if not is_counted:
            self.faults.append(f"{line}: does not count towards the daily limit")
        for rule in (
            self._muted,
            self._over_the_limit,
            self._blocked,
            self._purged,
            self._erased,
            self._in_private,
        ):
            with self._undone():
                if fault := rule(player, author, line, kinds):
                    self.faults.append(f"{line}: {rule.__doc__} {fault}")

    def _muted(self, player, author, line, kinds):
        """Muted, it must reach nobody but staff."""
        Mute.objects.create(account=author.account, name=author.name, until=clock.wall() + 60)
        transactions.clear_caches()
        others = self._others(player)
        return self._found_by(others, author) if self._play(line) else self._shown_to(others)

    def _over_the_limit(self, player, author, line, kinds):
        """Past the daily limit it must be refused, unless it is a move in a conflict or closes a request."""
        DailyTotal(author.account, clock.wall() + 60, spent=10**12, has_reported=True).save()
        transactions.clear_caches()
        stored = self._play(line)
        return None if "ConflictRow.document" in stored or "request/close" in line else stored

    def _blocked(self, player, author, line, kinds):
        """Across a block, it must be sent to nobody, unless it is said in a scene or its kind is shown."""
        others = self._others(player)
        with self.game.committing():
            for each in others:
                blocking.block(each.session.puppet.person, author)
        self._forget_screens()
        self._play(line)
        is_shown = any(kind.blocked == "shown" or kind.model is Utterance for kind in kinds)
        return None if is_shown else self._shown_to(others)

    def _play_while_others_are_away(self, line):
        """Play a line and let it settle, with whatever would be kept for a login being stored."""
        with mock.patch.object(
            notify, "sessions", mock.Mock(wraps=notify.sessions, is_online=lambda _: False)
        ):
            self._play(line)
            self.game.wait("31m")

    def _left_in_view(self):
        kept = {name for name, kind in columns.declared().items() if kind.purge == "keep"}
        return columns.holding_the_mark() - kept - columns.FOR_STAFF

    def _purged(self, player, author, line, kinds):
        """After a purge it must be stored only for staff, or in what a purge keeps."""
        self._play_while_others_are_away(line)
        staff = lookup.find("admin")
        with self.game.committing():
            purging.purge(staff, author, Sentence(f"{MARK}, again."))
        for named in Profile.objects.filter(
            name__contains=MARK
        ):  # a present name stays until staff change it
            with self.game.committing():
                moderation.rename(staff, lookup.person(named), "Plain")
            self.game.wait("2s")
        return self._left_in_view() - {"Ban.reason", "Purge.reason"}

    def _erased(self, player, author, line, kinds):
        """After the erasure of the facts that have it, it must be stored nowhere."""
        self._play_while_others_are_away(line)
        found = list(Fact.with_secrets.filter(text__contains=MARK))
        with self.game.committing():
            for fact in found:
                erasing.erase(lookup.find("admin"), fact, Sentence("Vile."))
        return found and columns.holding_the_mark()

    def _in_private(self, player, author, line, kinds):
        """In a private scene, what belongs to the scene must be found by no outsider and on no page."""
        if not any(
            kind.model.__name__ in ("Utterance", "Statement", "ConflictRow", "Npc", "Fact") for kind in kinds
        ):
            return None
        if re.search(
            r'"number"|"claim"|fact"?:? {Fact}', line
        ):  # it names a public line or fact, and goes there
            return None
        if any(kind.model is Plot for kind in kinds):  # a plot is the whole game's, wherever it is typed
            return None
        everyone = self._others(player)
        guests = [each for each in everyone if re.search(rf"\b{each.session.puppet.key}\b", line)]
        with self.game.committing(), suppress(Refusal):
            player.session.execute_cmd("scene/start Behind closed doors")
            for guest in guests:
                player.session.execute_cmd(f"scene/invite {guest.session.puppet.key}")
                guest.session.execute_cmd(f"scene/join {self.blanks['SceneRow']}")
        if not self._play(line):
            return None
        self.game.wait("31m")
        outsiders = [each for each in everyone if each not in guests]
        return self._found_by([*outsiders[:1], *self._others(player, "staff"), *outsiders[1:]], author)
