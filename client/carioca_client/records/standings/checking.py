"""Auditing many logs: each one's bytes once, on every core, and remembered for the next time."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from typing import NamedTuple

import msgspec
from tqdm import tqdm

from carioca_client.records.auditing.files import cores_for
from carioca_client.records.cores import shared_out
from carioca_client.records.standings.sources import FoundLog, Sources
from carioca_client.words.wording import Words
from carioca_protocol.log.audit import Verdict
from carioca_protocol.standings.copies import Checked, check, check_quickly
from carioca_protocol.system.home import home, write_privately

BATCH_BYTES = 32 * 2**20  # of logs in memory at once

Audits = dict[bytes, Checked]  # by the SHA-256 of a log's bytes


class _Job(NamedTuple):
    log: bytes
    replay: bool


def checked_logs(
    words: Words, sources: Sources, most_replays: float = math.inf
) -> Iterator[tuple[FoundLog, Checked]]:
    """Past `most_replays`, a log that everyone in it has signed is replayed in a later run."""
    audits, jobs_begun = _remembered(), 0
    progress = tqdm(
        desc=words.say("standings.checking"),
        bar_format="{desc} {percentage:3.0f}% {bar} {n_fmt}/{total_fmt} {remaining}",
        disable=None,
        leave=False,
        delay=0.3,
    )
    try:
        progress.total, logs = sources.logs(words)
        for batch in _batches(logs):
            digests = [sha256(log.data).digest() for log in batch]
            jobs: dict[bytes, _Job] = {}
            for digest, log in zip(digests, batch, strict=True):
                known, replay = audits.get(digest), jobs_begun < most_replays
                if digest not in jobs and (known is None or (replay and not known.replayed)):
                    jobs[digest] = _Job(log.data, replay)
                    jobs_begun += 1
            progress.update(len(batch) - len(jobs))
            checked = shared_out(_do, list(jobs.values()), cores_for(list(jobs)))
            for digest, audit in zip(jobs, checked, strict=True):
                audits[digest] = audit
                progress.update()
            yield from zip(batch, map(audits.__getitem__, digests), strict=True)
    finally:
        progress.close()
        if jobs_begun:
            _remember(audits)


def _do(job: _Job) -> Checked:
    return check(job.log) if job.replay else check_quickly(job.log)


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
