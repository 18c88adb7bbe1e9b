"""This module is the command line. Each command imports its own modules, so that no command loads the others' code."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from companion import terminal
from companion.problems import CannotRun, Problem

DEFAULT_PORT = 8000
PASSWORD_VARIABLE = "HERDSTONE_PASSWORD"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _public_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/") or parts.query:
        raise argparse.ArgumentTypeError("must look like https://cards.example.org, with no path")
    return f"{parts.scheme}://{parts.netloc}"


def _parser() -> argparse.ArgumentParser:
    # With their defaults suppressed, these options work both before and after a command's name.
    data = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    data.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: your user's)")
    address = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    address.add_argument("--host", metavar="H", help="the address to listen on (default: all)")
    address.add_argument("--port", type=_port, metavar="P", help=f"default: {DEFAULT_PORT}")
    address.add_argument("--public-url", type=_public_url, metavar="URL", help="the address to put in QR codes")

    parser = argparse.ArgumentParser(
        "herdstone",
        description="A companion for paper Herdstone. With no command, it serves.",
        epilog=f"Set {PASSWORD_VARIABLE} to guard new tables and the library with a password.",
        parents=[address, data],
    )
    parser.add_argument("--behind-proxy", action="store_true", help="trust one proxy's X-Forwarded-For and -Proto")
    parser.add_argument("--groups", action="store_true", help="give each group of friends its own cards and results")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    cards = commands.add_parser("cards", help="card files").add_subparsers(required=True, dest="action")
    check = cards.add_parser("check", help="read a card file, and store nothing")
    check.add_argument("file", type=Path)
    check.set_defaults(run=_check_cards)
    scan = cards.add_parser("scan", help="read cards from photos or PDFs, and print them as CSV")
    scan.add_argument("files", type=Path, nargs="+", metavar="FILE")
    scan.set_defaults(run=_scan_cards)
    decks = commands.add_parser("decks", help="deck lists").add_subparsers(required=True, dest="action")
    check = decks.add_parser("check", help="read a deck list, and store nothing")
    check.add_argument("file", type=Path)
    check.set_defaults(run=_check_deck)
    for name, run, words in (
        ("backup", _backup, "copy everything to a file, also while serving"),
        ("restore", _restore, "put a backup into an empty data folder"),
    ):
        command = commands.add_parser(name, help=words, parents=[data])
        command.add_argument("file", type=Path)
        command.set_defaults(run=run)
    one = commands.add_parser("restore-group", help="put one group back as a backup has it", parents=[data])
    one.add_argument("file", type=Path)
    one.add_argument("group", type=int, nargs="?", help="its number (default: only list the backup's groups)")
    one.set_defaults(run=_restore_group)
    tables = commands.add_parser(
        "tables", help="list running tables, with a fresh QR code for each seat", parents=[address, data]
    )
    tables.add_argument(
        "code", nargs="?", help="only this table (default: all, with QR codes for the five last played)"
    )
    tables.set_defaults(run=_tables)
    return parser


def _serve(args: argparse.Namespace) -> None:
    # Only the scan's child process needs numpy, but sqlite-utils would load its 11 MB wherever it is installed.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    from companion.host.server import serve
    from companion.web.common.site import Settings

    password = os.environ.get(PASSWORD_VARIABLE) or None
    serve(Settings(args.host, args.port, args.public_url, password, args.behind_proxy, args.groups), args.data)


def _check_cards(args: argparse.Namespace) -> None:
    from companion.library.file_checks import check_cards

    check_cards(args.file)


def _scan_cards(args: argparse.Namespace) -> int:
    from companion.scan.command import scan_files

    return scan_files(args.files)


def _check_deck(args: argparse.Namespace) -> int:
    from companion.library.file_checks import check_deck

    return check_deck(args.file)


def _backup(args: argparse.Namespace) -> None:
    from companion.storage.backups.whole_database import back_up

    damaged = back_up(args.data, args.file)
    print(f"Backed up to {args.file}.")
    for what in damaged:
        print(f"The {what} is damaged, in the backup too. An older backup may hold it whole.", file=sys.stderr)


def _restore(args: argparse.Namespace) -> None:
    from companion.storage.backups.whole_database import restore

    restore(args.file, args.data)
    print(f"Restored into {args.data}.")


def _restore_group(args: argparse.Namespace) -> None:
    from companion.storage.backups import group_restore
    from companion.tables.new_table import CODE_ALPHABET

    if args.group is None:
        for one in group_restore.groups_in(args.file, args.data):
            print(f"Group {one.id}: name {one.name!r}, players {one.players!r}, cards {one.cards}, games {one.games}")
        print("To restore one, stop the server and add the group's number to this command.")
        return
    restored = group_restore.restore(args.file, args.data, args.group, CODE_ALPHABET)
    print(f"Restored group {args.group}, with the phones that it had then. Its link ends in /g/{restored.key}")
    if restored.replaced:
        print(f"What the group held until now is in {restored.replaced}.")


def _tables(args: argparse.Namespace) -> None:
    from companion.seat_links import list_tables
    from companion.storage.backups.whole_database import existing_database
    from companion.storage.database import Database
    from companion.web.common.site import Settings

    existing_database(args.data)
    with closing(Database(args.data)) as db:
        list_tables(db, Settings(args.host, args.port, args.public_url), args.code)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    data = platformdirs.user_data_path("herdstone", appauthor=False)
    args = _parser().parse_args(argv, argparse.Namespace(host="0.0.0.0", port=DEFAULT_PORT, public_url=None, data=data))
    try:
        return args.run(args) or 0
    except (CannotRun, Problem) as error:
        print(terminal.plain(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
