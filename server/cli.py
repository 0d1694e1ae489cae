"""The `sayso` command."""

import ipaddress
import sys
from pathlib import Path
from typing import Annotated

import typer

from server.site import DEFAULT_LISTEN, DEFAULT_PORT, Problem, Site, default_data
from server.supervisor import Supervisor

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Data = Annotated[
    Path | None,
    typer.Option(envvar="SAYSO_DATA", metavar="DIR", help=f"The data folder. [default: {default_data()}]"),
]


@app.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    data: Data = None,
    port: Annotated[
        int,
        typer.Option(
            envvar="SAYSO_PORT",
            min=1,
            max=65531,
            metavar="N",
            help="Telnet's port. The web is on N+1; Sayso uses up to N+4.",
        ),
    ] = DEFAULT_PORT,
    listen: Annotated[
        str,
        typer.Option(
            envvar="SAYSO_LISTEN", metavar="ADDR", help="The address to listen on; 0.0.0.0 for all."
        ),
    ] = DEFAULT_LISTEN,
) -> None:
    """A MU* roleplay server that needs no game master. With no command, it runs the game until Ctrl-C."""
    context.obj = data
    if context.invoked_subcommand is None:
        raise typer.Exit(Supervisor(Site(_folder(data), port, _address(listen))).run())


def _folder(data: Path | None) -> Path:
    return (data or default_data()).expanduser().absolute()


def _address(typed: str) -> str:
    try:
        return DEFAULT_LISTEN if typed == "localhost" else str(ipaddress.ip_address(typed))
    except ValueError:
        raise Problem(f"--listen takes an IP address, such as 127.0.0.1 or 0.0.0.0, not '{typed}'.") from None


def main() -> None:
    try:
        app(prog_name="sayso")
    except Problem as problem:
        sys.exit(str(problem))
