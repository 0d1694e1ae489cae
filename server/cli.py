"""The `sayso` command."""

import io
import ipaddress
import os
import re
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from server import __version__, backups, datafolder, mailserver, postgres, privacy
from server.site import DEFAULT_LISTEN, DEFAULT_PORT, Problem, Site, database_url, default_data
from server.supervisor import Supervisor

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
world = typer.Typer(help="Move a world, with its rooms, triggers and theme, as TOML.", no_args_is_help=True)
app.add_typer(world, name="world")
database = typer.Typer(help="Move a game between SQLite and PostgreSQL.", no_args_is_help=True)
app.add_typer(database, name="database")

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help=f"The data folder. [env var: SAYSO_DATA; default: {default_data()}]"),
]


def _lasting(path: Path) -> Path:
    """A path that means the same after `offline.set_up` has left a working folder that it cannot read."""
    return path if os.access(".", os.R_OK | os.X_OK) else path.absolute()


File = Annotated[Path, typer.Argument(metavar="FILE", callback=_lasting)]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"Sayso {__version__}")
        raise typer.Exit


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
    hostname: Annotated[
        str, typer.Option(envvar="SAYSO_HOSTNAME", metavar="NAME", help="The name that players connect to.")
    ] = "",
    public_url: Annotated[
        str,
        typer.Option(
            envvar="SAYSO_PUBLIC_URL", metavar="URL", help="The web site's address, behind a reverse proxy."
        ),
    ] = "",
    tls_port: Annotated[
        int,
        typer.Option(
            envvar="SAYSO_TLS_PORT", min=0, max=65535, metavar="N", help="A port for telnet over TLS."
        ),
    ] = 0,
    tls_cert: Annotated[
        str, typer.Option(envvar="SAYSO_TLS_CERT", metavar="FILE", help="Its certificate chain, in PEM.")
    ] = "",
    tls_key: Annotated[
        str, typer.Option(envvar="SAYSO_TLS_KEY", metavar="FILE", help="Its private key, in PEM.")
    ] = "",
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """A MU* roleplay server that needs no game master. With no command, it runs the game until Ctrl-C."""
    context.obj = data
    if database_url() and context.invoked_subcommand != "check":
        postgres.check_url(database_url())
    if context.invoked_subcommand in (None, "check"):
        pem = [str(Path(each).absolute()) if each else "" for each in (tls_cert, tls_key)]
        site = Site(Path(), port, _address(listen), hostname, _origin(public_url), tls_port, *pem)
        context.meta["site"] = site
    if context.invoked_subcommand is None:
        site = replace(site, data=_site(context, data).data)
        mailserver.django_settings(site)  # to refuse a malformed one before anything starts
        if database_url():
            postgres.check_encoding()
            postgres.tools()  # so that their lack is learned now, and not on the day that a backup is needed
        raise typer.Exit(Supervisor(site).run())


@app.command("check")
def check_services(context: typer.Context, data: Data = None) -> None:
    """Try the database, mail server, webhook, public URL and certificate, and say what is wrong with each."""
    from server import checking

    if not checking.run(replace(context.meta["site"], data=_site(context, data).data)):
        raise typer.Exit(1)


@database.command()
def move(
    context: typer.Context,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="postgresql://user:password@host/name, or sqlite.")
    ],
    data: Data = None,
) -> None:
    """Copy a stopped game to an empty PostgreSQL database, or back to SQLite. The source is left as it was."""
    from server import moving

    moving.move(_site(context, data), url)


@app.command()
def backup(context: typer.Context, file: File, data: Data = None) -> None:
    """Write a consistent copy of a game, running or not."""
    if file.exists() and not zipfile.is_zipfile(file):
        raise Problem(f"{file} exists and is not a backup. Choose another name.")
    backups.backup(_site(context, data), file.absolute())
    print(f"Backed up to {file}")


@app.command()
def restore(
    context: typer.Context,
    file: File,
    data: Data = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", "--force", help="Replace the game that is there.")
    ] = False,
) -> None:
    """Check a backup, and make it the game in the data folder."""
    site = _site(context, data)
    print(f"Restored {file}.{backups.restore(site, file, overwrite=overwrite)}")
    if site.removals.exists():
        print("What staff have voided, erased or purged in this folder since the backup stays removed.")
    else:
        print(
            "This folder has no list of what staff voided, erased or purged after the backup, so those words are back. "
            f"If the game's old folder has {site.removals.name}, copy it into {site.data} before you start. "
            "If not, have staff remove them again."
        )


@app.command()
def password(context: typer.Context, name: str, data: Data = None) -> None:
    """Reset a character's password: to one that you type or pipe in, or else to a random one."""
    from server import offline

    if sys.stdin.isatty():
        chosen = typer.prompt("New password (none for a random one)", "", hide_input=True, show_default=False)
    else:
        chosen = sys.stdin.readline()
    offline.reset_password(_site(context, data), name, chosen.strip() or None)


@app.command()
def shell(
    context: typer.Context,
    data: Data = None,
    code: Annotated[
        str | None, typer.Option("--command", "-c", metavar="CODE", help="Run this, and exit.")
    ] = None,
) -> None:
    """Open a Python prompt with the game, its models and its plugins loaded."""
    from server import offline

    offline.shell(_site(context, data), code)


@world.command()
def check(file: File, data: Data = None, context: typer.Context = None) -> None:  # type: ignore[assignment]
    """Say whether a world file is good, and touch no game."""
    from server import offline

    offline.check_world(file, _site(context, data))


@world.command("import")
def import_(
    context: typer.Context,
    file: File,
    data: Data = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would change, and change nothing.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Also remove what was built in play in the file's rooms.")
    ] = False,
) -> None:
    """Bring a file into a game, running or not, after a backup; or start a new game from it."""
    from server import importing

    importing.import_world(_site(context, data), file, dry_run=dry_run, prune=prune)


@world.command()
def export(context: typer.Context, file: File, data: Data = None) -> None:
    """Write a game's world to a file. The game may be running."""
    from server import offline

    offline.export_world(_site(context, data), file)


def _site(context: typer.Context, data: Path | None) -> Site:
    """The game that a subcommand is for. --data may come before the subcommand or after it."""
    folder = data or (context and context.obj) or os.environ.get("SAYSO_DATA") or default_data()
    site = Site(Path(folder).expanduser().absolute())
    if context:
        context.with_resource(datafolder.for_its_owner(site))
    return site


def _address(typed: str) -> str:
    try:
        return DEFAULT_LISTEN if typed == "localhost" else str(ipaddress.ip_address(typed))
    except ValueError:
        raise Problem(f"--listen takes an IP address, such as 127.0.0.1 or 0.0.0.0, not '{typed}'.") from None


def _origin(typed: str) -> str:
    if typed and not re.fullmatch(r"https?://[^/\s]+/?", typed):
        raise Problem(
            f"--public-url takes an address with no path, such as https://game.example.org, not '{typed}'."
        )
    return typed.rstrip("/").lower()


def main() -> None:
    os.umask(
        privacy.OTHERS
    )  # for all that this and its children make: the database, logs, backups and exports
    if isinstance(sys.stdout, io.TextIOWrapper):
        # For names and paths, on a terminal that lacks their letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="sayso")
    except Problem as problem:
        sys.exit(str(problem))
    except PermissionError as error:
        sys.exit(
            f"This user may not use {error.filename or 'a file'}. Run this as the game's own user, or as root."
        )
