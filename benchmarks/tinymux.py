"""Debian's TinyMUX, a MUSH written in C++, as a second game to measure against."""

import asyncio
import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

from benchmarks import load
from benchmarks.games import Running

_PROGRAMS, _FILES = Path("/usr/lib/tinymux/game/bin"), Path("/usr/share/tinymux/game")

_SETTINGS = """
port {port}
ip_address 127.0.0.1
hostnames no
pcreate_per_hour 100000
command_quota_max 100000
command_quota_increment 100000
"""


def is_installed() -> bool:
    return (_PROGRAMS / "netmux").exists()


class TinyMux(Running):
    """As Debian ships it, but on loopback, with no name lookups, and with no limit on commands or new players."""

    _process: subprocess.Popen[bytes] | None = None

    def launch(self) -> None:
        shutil.copytree(_FILES, self.folder)
        (self.folder / "bin").symlink_to(_PROGRAMS)
        with (self.folder / "netmux.conf").open("a") as settings:
            settings.write(_SETTINGS.format(port=self.port))
        self._process = subprocess.Popen(
            [_PROGRAMS / "netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."],
            cwd=self.folder,
            env=self.env | {"LD_LIBRARY_PATH": str(_PROGRAMS)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,  # its helper processes outlive it
        )

    async def gather(self, players: int) -> list[list[load.Player]]:
        """Start the game, make its players and put them in halls."""
        self.launch()
        wizard = await load.first_connection(self.port)
        await wizard.ask("connect wizard potrzebie", b"Last connect")
        everyone = []
        for numbers in itertools.batched(range(players), load.HALL):
            await wizard.ask(f"@dig/teleport Hall {numbers[0]}", b"Hall")
            everyone.append(hall := [await load.connect(self.port, each) for each in numbers])
            for player in hall:
                player.send(f"create {player.name} {load.PASSWORD}")
                await player.ask("think [add(6000,7)]", b"6007")
                arrived = player.watch(b"Hall")
                wizard.send(f"@tel *{player.name}=here")
                await asyncio.wait_for(arrived.landed, 60)
        await wizard.ask("home", b"home")
        return everyone

    def pids(self) -> list[int]:
        return [self._process.pid] if self._process else []

    def stop(self) -> None:
        if self._process:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
