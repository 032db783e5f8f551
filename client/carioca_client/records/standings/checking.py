"""Checking many logs: each one's bytes once, on every core, and remembered for the next time."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version

import msgspec

from carioca_client.records.auditing.files import cores_for
from carioca_client.records.standings.progress import ProgressBar
from carioca_client.records.standings.sources import FoundLog
from carioca_protocol.log.audit import Verdict
from carioca_protocol.standings.copies import Checked, check, check_own
from carioca_protocol.system.home import home, write_privately
from carioca_protocol.system.workers import shared_out

BATCH_BYTES = 32 * 2**20  # of logs in memory at once

Audits = dict[bytes, Checked]  # by `_digest`


def checked_logs(
    logs: Iterable[FoundLog], progress: ProgressBar | None
) -> Iterator[tuple[FoundLog, Checked]]:
    """In their order. Each is audited, unless this computer's own server stored its result."""
    audits, has_news = _remembered(), False
    try:
        for batch in _batches(logs):
            digests = list(map(_digest, batch))
            new = {at: log for at, log in zip(digests, batch, strict=True) if at not in audits}
            has_news |= bool(new)
            if progress:
                progress.expect_audits(sum(not log.is_own for log in new.values()))
                progress.advance(len(batch) - len(new))
            checked = shared_out(_check, list(new.values()), cores_for(list(new)))
            for digest, audit in zip(new, checked, strict=True):
                audits[digest] = audit
                if progress:
                    progress.advance()
            yield from zip(batch, map(audits.__getitem__, digests), strict=True)
    finally:
        if has_news:
            _remember(audits)


def _check(log: FoundLog) -> Checked:
    if log.is_own and log.stored_result:
        return check_own(log.data, log.stored_result)
    return check(log.data)


def _digest(log: FoundLog) -> bytes:
    """Of all that `_check` reads, so that a stored result is never remembered as an audit."""
    result_taken = log.stored_result.checksum if log.is_own and log.stored_result else b""
    return sha256(log.data).digest() + result_taken


def _batches(logs: Iterable[FoundLog]) -> Iterator[list[FoundLog]]:
    batch, size = [], 0
    for log in logs:
        batch.append(log)
        size += len(log.data)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _remembered() -> Audits:
    """Only this version's, since another may judge a log differently."""
    with suppress(OSError, msgspec.DecodeError):
        data = (home() / "audited").read_bytes()
        if data[:32] == _seal(data[32:]):
            return msgspec.msgpack.decode(data[32:], type=Audits)
    return {}


def _remember(audits: Audits) -> None:
    data = msgspec.msgpack.encode(
        {at: it for at, it in audits.items() if it.verdict is not Verdict.UNFINISHED}
    )
    with suppress(OSError):  # they can be audited again
        write_privately(home() / "audited", _seal(data) + data)


def _seal(data: bytes) -> bytes:
    return sha256(version("carioca").encode() + data).digest()
