"""Dumping and loading a PostgreSQL database with its own tools, and refusing one that would fail later."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from server.site import Problem, database_url

_TOOLS = ("pg_dump", "pg_restore", "psql")
_PACKAGED = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin")
"""Where Debian and Red Hat keep each version's tools, off PATH."""
DROP_TABLES = """
DO $$ DECLARE each_table text; BEGIN
    FOR each_table IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
        EXECUTE format('DROP TABLE IF EXISTS %I CASCADE', each_table);
    END LOOP;
END $$;
"""
_SINCE_17 = b"SET transaction_timeout = 0;\n"
"""Version 17's tools put this in every script, and older servers refuse it."""


def check_encoded(url: str) -> None:
    """Refuse a URL that would be misread. The driver's own refusal would repeat the password."""
    login = url.partition("://")[2].rpartition("@")[0]
    try:
        is_good = urlsplit(url).port != 0 and not re.search(
            r"%(?![0-9A-Fa-f]{2})|[][/?#\s]", login.partition("?")[0]
        )
    except ValueError:
        is_good = False
    if not is_good:
        raise Problem(
            "The database's URL cannot be read. Percent-encode its password: % is %25, @ is %40, / is %2F and [ is %5B."
        )


def check_url(url: str) -> None:
    check_encoded(url)
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise Problem(
            "SAYSO_DATABASE_URL must look like postgresql://user:password@host/name. Unset it to use SQLite."
        )


@contextmanager
def explained() -> Iterator[None]:
    """Turn the driver's errors, or its absence, into a line for the operator."""
    try:
        import psycopg
    except ImportError:
        raise Problem("PostgreSQL needs its driver. Install it with: pip install 'psycopg[binary]'") from None
    try:
        yield
    except psycopg.Error as error:
        raise Problem(f"Cannot open the database: {' '.join(str(error).split())}") from None


def connect(**options: Any) -> Any:
    """A connection that commits each call. Use it inside `explained`."""
    import psycopg

    options.setdefault("connect_timeout", 20)
    return psycopg.connect(database_url(), autocommit=True, client_encoding="utf8", **options)


def column(query: str) -> list[Any]:
    """The first value of each row of a query."""
    with explained(), connect() as connection:
        return [row[0] for row in connection.execute(query)]


def has_table(name: str) -> bool:
    return column(f"SELECT to_regclass('{name}')") != [None]


def check_encoding() -> None:
    if (encoding := column("SHOW server_encoding")[0]) != "UTF8":
        raise Problem(
            f"The database's encoding is {encoding}, which cannot hold all that players type. Make one with "
            "'createdb --encoding UTF8 --locale C.UTF-8 --template template0'. "
            "If this one holds a game, move it there with 'sayso backup' and 'sayso restore'."
        )


def _tool_folders() -> Iterator[Path]:
    """Every folder that has all the tools, those on PATH first."""
    packaged = (folder for pattern in _PACKAGED for folder in sorted(Path("/").glob(pattern)))
    for folder in dict.fromkeys((*(Path(each).absolute() for each in os.get_exec_path() if each), *packaged)):
        if all(shutil.which(folder / tool) for tool in _TOOLS):
            yield folder


def _version(tool: Path) -> int:
    said = subprocess.run([tool, "--version"], cwd="/", capture_output=True, text=True).stdout
    return int(found[1]) if (found := re.search(r"\) (\d+)", said)) else 0


def tools() -> Path:
    """Where the tools of the server's version are. Older ones cannot dump it, and newer ones' dumps may not load."""
    wanted, others = int(column("SHOW server_version_num")[0]) // 10_000, set()
    for folder in _tool_folders():
        versions = {_version(folder / tool) for tool in _TOOLS}
        if versions == {wanted}:
            return folder
        others |= versions - {0, wanted}
    found = f"only version {max(others)} is" if others else "they are not"
    raise Problem(
        f"Backups need pg_dump, pg_restore and psql of the server's own version, {wanted}, and {found} on PATH. "
        f"Install them; on Debian the package is postgresql-client-{wanted}."
    )


def _run(tool: Path, *arguments: str, connected: bool = False) -> None:
    """The password goes by the environment, where `ps` does not show it."""
    address, environment = database_url(), dict(os.environ)
    if password := (url := urlsplit(address)).password:
        address = url._replace(netloc=url.netloc.replace(f":{password}@", "@")).geturl()
        environment["PGPASSWORD"] = unquote(password)
    done = subprocess.run(
        [tool, *(["--no-password", "--dbname", address] if connected else []), *arguments],
        cwd="/",
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise Problem(f"{tool.name} failed: {' '.join(done.stderr.split())}")


def dump(target: Path) -> None:
    """Write the whole database to a file, and read that through to its end."""
    folder = tools()
    options = ("--format=custom", "--no-owner", "--no-privileges", f"--file={target}")
    _run(folder / "pg_dump", *options, connected=True)
    _run(folder / "pg_restore", f"--file={os.devnull}", str(target))


def load(source: Path, *, replacing: bool, then: str) -> None:
    """Load a dump and `then` run some SQL, all or nothing.

    A game that it replaces goes whole, with any tables that are newer than the dump.
    """
    whole, script = source.with_name("whole.sql"), source.with_name("script.sql")
    folder = _write_script(source, whole)
    with whole.open("rb") as lines, script.open("wb") as kept:
        kept.write(DROP_TABLES.encode() if replacing else b"")
        for line in lines:
            if line != _SINCE_17:
                kept.write(line)
            if line.startswith(b"COPY "):  # from here on, a line may be a player's
                shutil.copyfileobj(lines, kept)
        kept.write(f"RESET search_path;\n{then}\nANALYZE;\n".encode())
    options = ("--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1", f"--file={script}")
    _run(folder / "psql", *options, connected=True)


def _write_script(source: Path, script: Path) -> Path:
    """Turn a dump into SQL, and return the folder of the tools that did. One made by newer tools needs those."""
    failures = []
    for folder in dict.fromkeys((tools(), *_tool_folders())):
        try:
            options = ("--clean", "--if-exists", "--no-owner", "--no-privileges", f"--file={script}")
            _run(folder / "pg_restore", *options, str(source))
        except Problem as failure:
            failures.append(failure)
        else:
            return folder
    raise Problem(
        f"{failures[0]}. If newer tools made this backup, put those on PATH too. Nothing was changed."
    )
