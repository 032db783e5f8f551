"""Writing games out, to standard output, a file or a folder."""

import os
import sys
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from carioca_client.records.auditing import report
from carioca_client.records.auditing.files import Copies, audit_file, cores_for, own_copies
from carioca_client.records.replay.as_json import as_json
from carioca_client.records.replay.as_text import as_text
from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.log.audit import Verdict
from carioca_protocol.log.records import LOG_SUFFIX, MAGIC
from carioca_protocol.system.workers import shared_out, usable_cores
from carioca_protocol.wire.names import printable

SUFFIXES = {"text": ".txt", "json": ".json", "html": ".html"}
_FORM_OF = {suffix: form for form, suffix in SUFFIXES.items()} | {
    "": "text",
    ".csv": "csv",
    ".htm": "html",
    ".jsonl": "json",
}
# Files that other programs would fail to open, whichever of our forms was in them.
_NEVER_TEXT = ".pdf .png .jpg .jpeg .gif .webp .svg .doc .docx .xls .xlsx .odt .ods .zip".split()  # noqa: SIM905


class ExportOptions(NamedTuple):
    form: str
    seat: str | None  # as typed
    with_review: bool


class _Exported(NamedTuple):
    text: str
    complaint: str  # why there is no text, or why it cannot be trusted


def form_to_write(output: Path | None, asked: str | None, forms: Collection[str]) -> str:
    """The form asked for, or else that of the file's suffix, which must be one of `forms`."""
    suffix = output.suffix.lower() if output and not output.is_dir() else ""
    form = asked or _FORM_OF.get(suffix)
    if suffix == LOG_SUFFIX:
        raise Refusal("would_overwrite_log", path=str(output))
    if form is None or form not in forms or suffix in _NEVER_TEXT:
        suffixes = ", ".join(SUFFIXES.get(it, f".{it}") for it in forms)
        raise Refusal("unwritten_form", suffix=printable(suffix), suffixes=suffixes)
    return form


def export(words: Words, paths: Sequence[Path], options: ExportOptions, output: str | None) -> bool:
    """Returns whether every file held a game that does not fail its audit.

    `output` is as it was typed, since a `Path` forgets the last slash that makes it a folder.
    """
    if output and (len(paths) > 1 or output.endswith(("/", os.sep))):
        Path(output).mkdir(parents=True, exist_ok=True)
    elif len(paths) > 1 and options.form == "html":
        raise Refusal("pages_need_a_folder")
    taken: set[str] = set()
    sound = True
    # A review is slow enough to earn a core. That of a lone log may use them all.
    reviewing = options.form == "html" and options.with_review
    cores_each = usable_cores() if len(paths) == 1 else 1
    work = partial(_exported, words, options, cores_each, own_copies())
    results = shared_out(work, paths, usable_cores() if reviewing else cores_for(paths))
    for path, (text, complaint) in zip(paths, results, strict=True):
        if text and output:
            target = Path(output)
            if target.is_dir():
                target = _place_in(target, path, options.form, taken)
            save_export(words, text, target)
        else:
            sys.stdout.write(text)
        if complaint:
            print(complaint, file=sys.stderr)
            sound = False
    return sound


def _exported(
    words: Words, options: ExportOptions, cores: int, copies: Copies, path: Path
) -> _Exported:
    file = audit_file(path, copies)
    try:
        story = Story(words, file)
        text = _written(story, options, cores)
    except Refusal as refusal:
        return _Exported("", words.explain(refusal))
    if file.audit.verdict is not Verdict.INVALID:
        return _Exported(text, "")
    why = report.verdict_sentences(words, file)[0]
    return _Exported(text, words.say("replay.fails_audit", path=printable(str(path)), why=why))


def _written(story: Story, options: ExportOptions, cores: int) -> str:
    eyes = story.seat_of(options.seat)
    if options.form == "html":
        return _page(story, eyes, options.with_review, cores)
    return as_json(story, eyes) if options.form == "json" else as_text(story, eyes)


def _page(story: Story, eyes: Eyes, with_review: bool, cores: int) -> str:
    """The expert and Jinja are slow to import, and the review can run during the second import."""
    from carioca_client.records.replay.mistakes import StoryReview

    if review := StoryReview(story) if with_review else None:
        review.start(eyes, cores)
    from carioca_client.records.replay.as_page import as_page

    return as_page(story, eyes, review).html


def _place_in(folder: Path, log: Path, form: str, taken: set[str]) -> Path:
    """Logs of one name from different folders must not overwrite each other."""
    name, copy = log.stem, 1
    while name.casefold() in taken:
        copy += 1
        name = f"{log.stem}-{copy}"
    taken.add(name.casefold())
    return folder / f"{name}{SUFFIXES[form]}"


def save_export(words: Words, text: str, path: Path) -> None:
    is_a_log = path.suffix == LOG_SUFFIX
    if path.is_file():
        with path.open("rb") as existing:
            is_a_log |= existing.read(len(MAGIC) - 1) == MAGIC[:-1]
    if is_a_log:
        raise Refusal("would_overwrite_log", path=str(path))
    path.write_text(text, encoding="utf-8")
    print(words.say("replay.saved", path=printable(str(path))))
