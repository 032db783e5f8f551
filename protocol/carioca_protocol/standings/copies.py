"""Each game once, however many copies of its log there are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from carioca_protocol.keys import SIGNATURE_BYTES
from carioca_protocol.log.audit import Audit, Verdict, audit_log
from carioca_protocol.log.histories import SignedHistory, signed_history
from carioca_protocol.log.records import Seal, encode_record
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


class LeftOut(NamedTuple):
    source: str
    started: int | None
    why: str  # "invalid", "unfinished", "conflicting", "other_server" or a `WhyNotCounted`


def check(log: bytes) -> Checked:
    audit = audit_log(log)
    header = audit.header
    return Checked(
        verdict=audit.verdict,
        history=audit.history,
        started=header.started if header else None,
        table=header.table if header else "",
        rules=header.rules.name if header else "",
        names=tuple(seat.name for seat in audit.seats),
        result=audited_result(audit),
    )


def check_own(log: bytes, stored: GameResult) -> Checked:
    """For a game that this computer's server refereed, and whose result it stored.

    The moves are not played again if the server's seal shows that no byte has changed since.
    """
    history = signed_history(log)
    is_unchanged = (
        history is not None
        and (history.server_key, history.game_id) == (stored.server_key, stored.game_id)
        and history.sealed
        and log[history.size :] == encode_record(Seal(log[-SIGNATURE_BYTES:]))
    )
    if not is_unchanged:
        return check(log)
    names = tuple(share.name for share in stored.shares)
    return Checked(
        Verdict.VALID, history, stored.started, stored.table, stored.rules, names, stored
    )


def audited_result(audit: Audit) -> GameResult | None:
    """None unless the log is valid."""
    is_valid = audit.verdict is Verdict.VALID
    return result_of(audit.referee, audit.confirmed) if audit.referee and is_valid else None


def each_once(logs: Iterable[tuple[str, Checked]]) -> tuple[list[GameResult], list[LeftOut]]:
    """The finished games in order, and the logs that give no result, by where they came from."""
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
    """A game's result, and its faulty copies. One that merely stops early is not among them."""
    _, first = copies[0]
    started = first.started
    if _part_ways([log.history for _, log in copies if log.history]):
        return None, [LeftOut(source, started, "conflicting") for source, _ in copies]
    invalid = [source for source, log in copies if log.verdict is Verdict.INVALID]
    left_out = [LeftOut(source, started, Verdict.INVALID) for source in invalid]
    for _, log in copies:
        if log.result:
            return log.result, left_out
    for source, log in copies:
        if log.verdict is Verdict.UNFINISHED:
            return None, [*left_out, LeftOut(source, started, Verdict.UNFINISHED)]
    return None, left_out


def _part_ways(histories: list[SignedHistory]) -> bool:
    """Whether the server signed two versions of one game."""
    longest = max(histories, key=lambda history: len(history.heads))
    return any(map(longest.contradicts, histories))
