"""Text that comes from other people: names that can be told apart, and chat that stays text."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from carioca_engine.refusal import Refusal
from carioca_engine.spelling import folded

MAX_NAME = 16
MAX_TABLE_NAME = 24
MAX_CHAT = 200

_MARKS_IN_NAMES = " -_.'"
_PARTING_MARKS = str.maketrans("/&+,", "    ")  # they stand between two words
# Latin letters only, up to Latin Extended-A and Vietnamese: one column wide, and left to right.
_LETTER_RANGES = (range(0x180), range(0x1A0, 0x1B1), range(0x218, 0x21C), range(0x1EA0, 0x1EFA))
_LOOK_ALIKES = str.maketrans("1iı0ø5łđħŧĸ", "llloosldhtk", _MARKS_IN_NAMES)


def clean_name(text: str, longest: int = MAX_NAME) -> str:
    """A player's or table's name in its one spelling. Refuses what could not be shown safely."""
    name = _normalised(text[: longest * 8])
    if len(name) > longest:
        raise Refusal("name_too_long", longest=longest)
    if not all(map(_fits_a_name, name)):
        raise Refusal("name_characters")
    if not any(map(str.isalnum, name)):
        raise Refusal("name_empty")
    return name


class Tidied(NamedTuple):
    name: str
    was_shortened: bool


def tidy_name(text: str) -> Tidied | None:
    """The nearest name to what was typed: "Tía Sur 😀" gives "Tía Sur". None if nothing is left."""
    parted = _normalised(text).translate(_PARTING_MARKS)
    whole = name = " ".join("".join(filter(_fits_a_name, parted)).split())
    while len(name) > MAX_NAME and " " in name:
        name = name.rpartition(" ")[0]
    name = name[:MAX_NAME]
    return Tidied(name, name != whole) if any(map(str.isalnum, name)) else None


@lru_cache(maxsize=1024)
def is_clean(name: str) -> bool:
    """Whether a player's or table's name from a peer is already in its one spelling."""
    try:
        return clean_name(name, MAX_TABLE_NAME) == name
    except Refusal:
        return False


def _normalised(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def _fits_a_name(character: str) -> bool:
    latin = any(ord(character) in letters for letters in _LETTER_RANGES)
    return character in _MARKS_IN_NAMES or (latin and character.isalnum())


def likeness(name: str) -> str:
    """Equal for names that could pass for each other."""
    return folded(name).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")


def printable(text: str) -> str:
    """One line with no control, direction or stacked marks, whatever came in."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(filter(_is_harmless, composed))


def _is_harmless(character: str) -> bool:
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    return character.isprintable() and unicodedata.category(character) not in ("Mn", "Me")


def clean_player_name(text: str) -> str:
    name = clean_name(text)
    if likeness(name) in ("tu", "yo", "you"):  # what the screen calls its own player
        raise Refusal("name_reserved", name=name)
    return name


def file_safe(name: str) -> str:
    """A name as part of a file's name."""
    return "".join(letter if letter.isalnum() else "_" for letter in folded(name[:MAX_TABLE_NAME]))
