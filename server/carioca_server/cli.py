"""`carioca-server`: reads the flags, starts the server, and turns errors into one line."""

import argparse
import json
import sqlite3
import sys
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_protocol.system import command_line
from carioca_protocol.system.home import home, typed_path
from carioca_protocol.wire.names import printable
from carioca_server.config import CONFIG_FILE, Config, changed, read_config
from carioca_server.console import catalogue, say
from carioca_server.storage.connection import is_damage


@command_line.quiet_if_unread
def main() -> int:
    catalogue.language = command_line.begin(sys.argv[1:])
    flags = _parser().parse_args()
    folder = flags.data
    try:
        if flags.status:
            from carioca_server.status import status_lines

            print(*status_lines(folder), sep="\n")
        elif flags.backup or flags.restore:
            from carioca_server import backups

            if flags.backup:
                backups.back_up(folder, flags.backup)
            else:
                backups.restore(folder, flags.restore)
        else:
            from carioca_server.running import run

            run(_config(flags, folder), folder, flags.child)
    except KeyboardInterrupt:
        return 130
    except (Refusal, sqlite3.Error, OSError) as error:
        if command_line.is_unread(error):
            raise
        problem = in_words(error, flags.restore or folder)
        cause = error.code if isinstance(error, Refusal) else ""
    else:
        return 0
    print(printable(problem), file=sys.stderr)
    if flags.child:
        print(json.dumps({"error": problem, "cause": cause}), flush=True)
    return 1


def in_words(error: Exception, folder: Path) -> str:
    if is_damage(error) or is_damage(error.__cause__):
        return say("error.damaged_database", path=folder)
    if isinstance(error, Refusal):
        return say(f"error.{error.code}", **error.details)
    if isinstance(error, OSError):
        return say("error.file", path=error.filename or folder, reason=error.strerror)
    return say("error.database_failed", path=folder, reason=error)


def _parser() -> argparse.ArgumentParser:
    parser = command_line.new_parser(catalogue, "carioca-server", say("flags.description"))
    for flag, name in (
        ("host", "H"),
        ("port", "P"),
        ("bot-delay", "SECONDS"),
        ("password", "WORD"),
    ):
        parser.add_argument(f"--{flag}", metavar=name, help=say(f"flags.{flag}"))
    data = home() / "server"
    parser.add_argument(
        "--data", type=typed_path, default=data, metavar="DIR", help=say("flags.data")
    )
    parser.add_argument("--config", type=typed_path, metavar="FILE", help=say("flags.config"))
    parser.add_argument("--no-advertise", action="store_true", help=say("flags.no-advertise"))
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--status", action="store_true", help=say("flags.status"))
    instead.add_argument("--backup", type=typed_path, metavar="DIR", help=say("flags.backup"))
    instead.add_argument("--restore", type=typed_path, metavar="DIR", help=say("flags.restore"))
    # For `carioca play` and `carioca host`: report as JSON, and stop when standard input closes.
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    return parser


def _config(flags: argparse.Namespace, folder: Path) -> Config:
    path = flags.config or folder / CONFIG_FILE
    config = read_config(path) if flags.config or path.exists() else Config()
    given = {
        "host": flags.host,
        "port": flags.port,
        "bot-delay": flags.bot_delay and flags.bot_delay.replace(",", "."),
        "password": flags.password,
        "advertise": False if flags.no_advertise else None,
    }
    return changed(config, {k: v for k, v in given.items() if v is not None}, "carioca-server")
