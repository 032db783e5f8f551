"""`carioca games`: the games that were played on this computer, or that it served."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from carioca_client.cli.printing import fitted, print_fitted
from carioca_client.files.server_games import has_games
from carioca_client.records.standings import past_games
from carioca_client.records.standings.progress import ProgressBar
from carioca_client.records.standings.sources import sources_named, this_computer
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import typed_path
from carioca_protocol.wire.names import printable


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add, folder = parser.add_argument, words.say("games.folder")
    add("--data", type=typed_path, metavar=folder, help=words.say("games.help_data"))
    add("--json", action="store_true", help=words.say("games.help_json"))
    add("--export", type=typed_path, metavar=folder, help=words.say("games.help_export"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    data: Path | None = arguments.data
    export: Path | None = arguments.export
    sources = sources_named([str(data)]) if data else this_computer()
    if data and not (has_games(data) or sources.files):
        raise Refusal("no_games_in_folder", path=str(data))
    lists, found = sources.lists(), sources.read(words)
    if export:
        export.mkdir(parents=True, exist_ok=True)
        past_games.export_the_rest(sources, found, export)
    with closing(ProgressBar(words, found.log_count)) as progress:
        games = past_games.games_found(found, lists, export, progress)
    if arguments.json:
        for game in games:
            print(json.dumps(past_games.game_fields(game)))
    elif export:
        count = sum(game.result is not None for game in games)
        print_fitted(words.say("games.exported", count=count, path=printable(str(export))))
        if count < len(games):
            print_fitted(words.say("games.not_exported", count=len(games) - count))
    else:
        for title, *details in past_games.listing(words, games, found.evenings, lists):
            print(title, *(fitted(detail, "  ") for detail in details), sep="\n")
        print_fitted(words.say("games.count" if games else "games.none", count=len(games)))
    return 0
