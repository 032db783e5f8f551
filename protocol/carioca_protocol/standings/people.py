"""A person is their key, unless the organiser's list says that several keys are one person."""

import re
from collections.abc import Mapping

from carioca_engine.refusal import Detail, Refusal
from carioca_engine.spelling import folded
from carioca_protocol.keys import read_fingerprint
from carioca_protocol.wire.names import MAX_NAME, clean_name, printable

People = Mapping[str, str]  # a person's name, by the fingerprint of each of their keys

MAX_PEOPLE_BYTES = 2**20

# A list may have been through a word processor, which changes dashes and adds quotation marks.
_PLAIN_MARKS = str.maketrans("‐‑–—−", "-----", '"“”«»')
_KEY = re.compile(r"\b[A-Za-z0-9]{4}(?:-[A-Za-z0-9]{4}){4}\b")
_BETWEEN_CELLS = re.compile(r"[:;,=\t|]")
# A mistyped key matches too, so that it is refused and not taken for a name.
_MEANT_AS_A_KEY = re.compile(r"\w-\w+-\w+-\w|\w{17}|^(\w{4} ){4}\w{4}$")


def read_people(data: bytes, path: str, so_far: People) -> People:
    """Lines such as `Norte: KEY, KEY`. One with no key, such as a title, declares nothing."""
    if len(data) > MAX_PEOPLE_BYTES:
        raise Refusal("people_too_large", path=path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("people_not_utf8", path=path) from None
    if "\0" in text:
        raise Refusal("people_not_utf8", path=path)
    people = dict(so_far)
    spellings = {folded(name): name for name in people.values()}
    for number, line in enumerate(text.translate(_PLAIN_MARKS).splitlines(), 1):
        where: dict[str, Detail] = {"path": path, "line": number}
        names, keys = _names_and_keys(line.partition("#")[0], where)
        if not keys:
            continue
        name = _the_name(names, where)
        name = spellings.setdefault(folded(name), name)
        for key in keys:
            if people.setdefault(key, name) != name:
                raise Refusal("people_key_twice", **where, key=key, name=people[key])
    return people


def _names_and_keys(line: str, where: dict[str, Detail]) -> tuple[list[str], list[str]]:
    """Whatever follows the last key is a note, unless the name is there."""
    names: list[str] = []
    keys: list[str] = []
    names_before_last_key = 0
    for cell in map(str.strip, _BETWEEN_CELLS.split(_KEY.sub(r",\g<0>,", line))):
        if _MEANT_AS_A_KEY.search(cell):
            try:
                keys.append(read_fingerprint(cell))
                names_before_last_key = len(names)
            except Refusal:
                raise Refusal("people_bad_key", **where, text=printable(cell[:40])) from None
        elif cell not in ("", ".", "y", "and"):
            names.append(cell)
    return names[:names_before_last_key] or names, keys


def _the_name(names: list[str], where: dict[str, Detail]) -> str:
    if len(names) != 1:
        raise Refusal("people_one_name", **where)
    try:
        return clean_name(names[0])
    except Refusal:
        text = printable(names[0][:40])
        raise Refusal("people_bad_name", **where, text=text, longest=MAX_NAME) from None
