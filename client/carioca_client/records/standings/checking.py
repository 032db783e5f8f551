"""Auditing many logs: each one's bytes once, on every core, and remembered for the next time."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version

import msgspec
from tqdm import tqdm

from carioca_client.records.auditing.files import cores_for
from carioca_client.records.standings.sources import FoundGames, FoundLog
from carioca_client.words.wording import Words
from carioca_protocol.log.audit import Verdict
from carioca_protocol.standings.copies import Checked, check
from carioca_protocol.system.home import home, write_privately
from carioca_protocol.system.workers import shared_out

BATCH_BYTES = 32 * 2**20  # of logs in memory at once

Audits = dict[bytes, Checked]  # by the SHA-256 of a log's bytes


def checked_logs(
    words: Words, found: FoundGames, unless_stored: bool = False
) -> Iterator[tuple[FoundLog, Checked | None]]:
    """With `unless_stored`, a log whose server has stored its result is passed over, with None."""
    audits, has_news = _remembered(), False
    progress = tqdm(
        desc=words.say("standings.checking"),
        total=found.log_count,
        bar_format="{desc} {percentage:3.0f}% {bar} {n_fmt}/{total_fmt} {remaining}",
        disable=None,
        leave=False,
        delay=0.3,
    )
    try:
        for batch in _batches(found.logs):
            digests = [
                b"" if unless_stored and log.stored_result else sha256(log.data).digest()
                for log in batch
            ]
            new = {
                at: log.data
                for at, log in zip(digests, batch, strict=True)
                if at and at not in audits
            }
            has_news |= bool(new)
            progress.update(len(batch) - len(new))
            checked = shared_out(check, list(new.values()), cores_for(list(new)))
            for digest, audit in zip(new, checked, strict=True):
                audits[digest] = audit
                progress.update()
            yield from zip(batch, map(audits.get, digests), strict=True)
    finally:
        progress.close()
        if has_news:
            _remember(audits)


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
