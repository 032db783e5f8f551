"""Many games between bots, on every core. Each game depends on the seed and its number alone."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import structs

from carioca_client.cli.own_bots import bot_class
from carioca_client.words.vocabulary import level_named
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import named
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.rules_file import nearest_preset
from carioca_engine.rules.ruleset import Rules
from carioca_engine.sheet import Ending
from carioca_protocol.log.bot_game import play_logged_game, play_unlogged_game
from carioca_protocol.log.records import LOG_SUFFIX, Seat
from carioca_protocol.system.workers import shared_out

_UNDATED = 0  # the date is part of what a deal is drawn from


class Outcome(NamedTuple):
    hands: int
    blocked_hands: int
    moves: int
    winners: tuple[int, ...]  # places in the line-up


class Simulation:
    def __init__(
        self, words: Words, rules: Rules, line_up: list[str], seed: int, logs: Path | None
    ) -> None:
        self._words = words
        check_playable(rules, len(line_up))
        # The rules' name is part of what a deal is drawn from, and a file's name must not be.
        self._rules = named(rules, nearest_preset(structs.replace(rules, name=""))[0])
        self._line_up = line_up
        self._logs = logs
        self._seed = f"{seed} {[bot_class(words, name).__name__ for name in line_up]} {self._rules}"

    def outcomes(self, games: int, cores: int) -> Iterator[Outcome]:
        return shared_out(self.play, range(games), cores)

    def play(self, number: int) -> Outcome:
        rng = Random(f"{self._seed} {number}")
        players = len(self._line_up)
        places = [(seat + number) % players for seat in range(players)]
        names = [self._line_up[place] for place in places]
        bots = [bot_class(self._words, name)(Random(rng.getrandbits(64))) for name in names]
        seats = [
            Seat(f"Bot {place + 1}", None, level_named(name) or "own")
            for place, name in zip(places, names, strict=True)
        ]
        terms = self._rules, seats, bots, rng, f"sim {number + 1}", _UNDATED
        if self._logs:
            game = play_logged_game(*terms)
            name = f"{number + 1:04}-{game.header.game_id.hex()[:8]}{LOG_SUFFIX}"
            (self._logs / name).write_bytes(game.log)
            sheet, moves = game.sheet, game.decision
        else:
            sheet, moves = play_unlogged_game(*terms)
        blocked = sum(result.ending is not Ending.OUT for result in sheet.results)
        winners = tuple(places[seat] for seat in sheet.winners())
        return Outcome(len(sheet.results), blocked, moves, winners)
