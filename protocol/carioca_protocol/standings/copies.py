"""Each game once, however many copies of its log there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from carioca_engine.refusal import Refusal
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.log.histories import SignedHistory, history_of
from carioca_protocol.log.records import Header, Seat
from carioca_protocol.log.split_log import split_log
from carioca_protocol.standings.agreed import agreed_result
from carioca_protocol.standings.results import GameResult, result_of


class Checked(Struct, frozen=True, array_like=True):
    """What the standings need of one log's audit."""

    verdict: Verdict
    history: SignedHistory | None
    started: int | None
    table: str
    rules: str  # their name: pass it through `names.printable`
    names: tuple[str, ...]  # of whoever has each seat
    result: GameResult | None  # if it is valid
    replayed: bool = True  # or else its result is on the word of everyone in it


class LeftOut(NamedTuple):
    source: str
    started: int | None
    why: str  # "invalid", "unfinished", "conflicting" or "no_hands"


def check(log: bytes) -> Checked:
    audit = audit_log(log)
    result = None
    if audit.referee and audit.verdict is Verdict.VALID:
        result = result_of(audit.referee, audit.confirmed)
    return _checked(audit.verdict, audit.history, audit.header, audit.seats, result)


def check_quickly(log: bytes) -> Checked:
    """Replays the moves only if the signatures leave any doubt."""
    with suppress(Refusal):
        split = split_log(log)
        header, history = split.header, history_of(log, split)
        is_whole = history.sealed and history.size + len(split.items[-1]) == len(log)
        if is_whole and not split.stop and (result := agreed_result(split, history)):
            return _checked(Verdict.VALID, history, header, header.seats, result, replayed=False)
    return check(log)


def _checked(
    verdict: Verdict,
    history: SignedHistory | None,
    header: Header | None,
    seats: Sequence[Seat],
    result: GameResult | None,
    replayed: bool = True,
) -> Checked:
    return Checked(
        verdict=verdict,
        history=history,
        started=header.started if header else None,
        table=header.table if header else "",
        rules=header.rules.name if header else "",
        names=tuple(seat.name for seat in seats),
        result=result,
        replayed=replayed,
    )


def each_once(logs: Iterable[tuple[str, Checked]]) -> tuple[list[GameResult], list[LeftOut]]:
    """The games that count, in order, and the logs that do not, by where they came from."""
    games: defaultdict[tuple[bytes, bytes], list[tuple[str, Checked]]] = defaultdict(list)
    results: list[GameResult] = []
    left_out: list[LeftOut] = []
    for source, log in logs:
        if log.history:
            games[log.history.server_key, log.history.game_id].append((source, log))
        else:
            left_out.append(LeftOut(source, None, log.verdict))
    for copies in games.values():
        result, not_counted = _one_game(copies)
        left_out += not_counted
        if result:
            results.append(result)
    return sorted(results, key=lambda game: game.order), sorted(left_out, key=lambda it: it.source)


def _one_game(copies: list[tuple[str, Checked]]) -> tuple[GameResult | None, list[LeftOut]]:
    """A copy that is only shorter than another is not worth a mention."""
    _, first = copies[0]
    started = first.started
    if _part_ways([log.history for _, log in copies if log.history]):
        return None, [LeftOut(source, started, "conflicting") for source, _ in copies]
    invalid = [source for source, log in copies if log.verdict is Verdict.INVALID]
    left_out = [LeftOut(source, started, Verdict.INVALID) for source in invalid]
    for source, log in copies:
        if log.result and log.result.shares:
            return log.result, left_out
        if log.result:
            return None, [*left_out, LeftOut(source, started, "no_hands")]
    for source, log in copies:
        if log.verdict is Verdict.UNFINISHED:
            return None, [*left_out, LeftOut(source, started, Verdict.UNFINISHED)]
    return None, left_out


def _part_ways(histories: list[SignedHistory]) -> bool:
    longest = max(histories, key=lambda history: len(history.heads))
    return any(map(longest.contradicts, histories))
