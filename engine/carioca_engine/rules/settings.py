"""Reading settings as people write them: in either language, in any case, with any accents."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec import inspect

from carioca_engine.contracts import NAMED
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import PRESETS
from carioca_engine.rules.ruleset import MAX_HANDS, MAX_PLAYERS, VALUE_KEYS, Rules
from carioca_engine.rules.typed_contracts import typed_contract, typed_contracts
from carioca_engine.rules.typed_wilds import typed_wilds
from carioca_engine.rules.vocabulary import meaning, spelled, suggestion
from carioca_engine.spelling import quoted
from carioca_engine.wilds import wild_names

KEYS = tuple(key for key in Rules.__struct_fields__ if key != "name")
_SWITCH = ("yes", "no")
_FILE_KEYS = ("extends", "name", *KEYS)
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_NUMBERS_OFFERED = 21
_LONGEST_KEY = 6  # words

_Item = TypeVar("_Item")


class Domain(NamedTuple):
    """What a setting may be."""

    numbers: range = range(0)
    words: tuple[str, ...] = ()
    listed: bool = False


@cache
def domain_of(key: str) -> Domain:
    """Read from the annotations of `Rules`, so that each bound is written once."""
    return _domain(next(field.type for field in _fields() if field.name == key))


@cache
def _fields() -> tuple[inspect.Field, ...]:
    info = inspect.type_info(Rules)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _domain(kind: inspect.Type) -> Domain:
    domain = Domain()
    for part in kind.types if isinstance(kind, inspect.UnionType) else (kind,):
        if isinstance(part, inspect.VarTupleType):
            return _domain(part.item_type)._replace(listed=True)
        if isinstance(part, inspect.BoolType):
            domain = Domain(words=_SWITCH)
        elif isinstance(part, inspect.IntType):
            domain = domain._replace(numbers=range(part.ge or 0, (part.le or 0) + 1))
        elif isinstance(part, inspect.LiteralType):
            domain = domain._replace(words=tuple(map(str, part.values)))
    return domain


def read_key(text: str) -> str:
    if key := meaning(text, _FILE_KEYS):
        return key
    raise Refusal("unknown_setting", key=quoted(text), suggestion=suggestion(text, _FILE_KEYS))


def split_setting(text: str) -> tuple[str, object]:
    """The key and value of a typed line. A key may be several words, or a card for its value."""
    words = text.replace("=", " ").split() or [""]
    if "." in words[0]:
        key, _, card = words[0].partition(".")
        value = " ".join(words[1:])
        return (key, {card: value}) if meaning(key, ["values"]) else (words[0], value)
    for count in range(min(len(words), _LONGEST_KEY), 0, -1):
        key, rest = " ".join(words[:count]), words[count:]
        if meaning(key, ["values"]) and rest and len(rest) % 2 == 0:
            pairs = [word.strip(",;:") for word in rest]
            return key, dict(zip(pairs[::2], pairs[1::2], strict=True))
        if meaning(key, _FILE_KEYS) and (rest or count == 1):
            return key, " ".join(rest)
    return " ".join(words[:-1] or words), words[-1]


def setting_keys(language: str) -> list[str]:
    """Every key that can be typed, with `values.A` and the like for the cards."""
    return [
        spelled(key, language) + card
        for key in KEYS
        for card in ([f".{card}" for card in VALUE_KEYS] if key == "values" else [""])
    ]


def setting_choices(typed_key: str, language: str) -> list[str]:
    """The values worth offering for a key in any spelling. An unknown key has none."""
    key = meaning(typed_key.partition(".")[0], ("extends", *KEYS))
    if key is None:
        return []
    if key in ("extends", "hands"):
        return list(PRESETS if key == "extends" else NAMED)
    if key == "wild":
        return ["no", "2", "2H 2D"]
    if key == "starting_scores":
        return ["no"]
    numbers, words, _ = domain_of(key)
    if len(numbers) > _NUMBERS_OFFERED:
        numbers = (numbers[::-5] if numbers.start < 0 else numbers[::5])[:11]
    return [*(spelled(word, language) for word in words), *map(str, numbers)]


def read_settings(written: Mapping[str, object]) -> dict[str, Any]:
    """Settings under their proper keys, each with a value of the right type and in bounds."""
    settings: dict[str, Any] = {}
    for typed, value in written.items():
        key = key_of(typed, value)
        if key == "values":
            table = value if meaning(typed, [key]) else {typed: value}
            _add_values(settings.setdefault(key, {}), quoted(typed), table)
        elif key in settings:
            raise Refusal("setting_twice", key=quoted(typed))
        else:
            settings[key] = _read_setting(key, quoted(typed), value)
    return settings


def key_of(typed: str, value: object) -> str:
    """The setting meant. A card with a number, as in `comodín = 50`, is that card's value."""
    is_number = _WHOLE_NUMBER.fullmatch(_text_of(value))
    is_a_card = _cards_named(typed) and (is_number or not meaning(typed, KEYS))  # `as` is both
    return "values" if is_a_card else read_key(typed)


def _read_setting(key: str, typed: str, value: object) -> object:
    if key in ("extends", "name"):
        if not isinstance(value, str):
            raise Refusal("needs_a_name", key=typed)
        return value
    if key == "hands":
        return _read_hands(typed, value)
    if key == "wild":
        items = value if isinstance(value, list | tuple) else [value]
        return wild_names(card for item in items for card in typed_wilds(typed, _text_of(item)))
    if key == "starting_scores":
        return _read_starting_scores(typed, value)
    if not domain_of(key).listed:
        return _read_value(key, typed, value)
    each = tuple(_read_value(key, typed, item) for item in _items(typed, value))
    return each if len(each) > 1 else each[0]


def _read_starting_scores(typed: str, value: object) -> tuple[object, ...]:
    """Scores that are all 0 are the same as none."""
    if value in ([], ()):
        return ()
    text = _text_of(value).strip()
    if " " in text and (thousands := re.search(r"\d+,\d{3}\b", text)):
        raise Refusal("comma_in_a_score", text=thousands[0])
    items = _items(typed, value, most=MAX_PLAYERS)
    scores = tuple(_read_value("starting_scores", typed, item) for item in items)
    return scores if any(scores) else ()


def _items(typed: str, value: object, most: int = MAX_HANDS) -> list[object]:
    items: list[object] = list(value) if isinstance(value, list | tuple) else [value]
    if isinstance(value, str):
        items = re.findall(r"(?i)sin\s+l[ií]mite|[^\s,;\[\]\"']+", value)
    return _within_bounds(typed, items, most)


def _within_bounds(typed: str, items: list[_Item], most: int = MAX_HANDS) -> list[_Item]:
    if not 0 < len(items) <= most:
        raise Refusal("list_length", key=typed, listed=len(items), most=most)
    return items


def _read_hands(typed: str, value: object) -> tuple[str, ...]:
    try:
        if isinstance(value, list | tuple):
            contracts = [typed_contract(_text_of(item)) for item in value]
        else:
            contracts = typed_contracts(_text_of(value))
    except Refusal as refusal:
        if refusal.code == "unknown_contract":
            raise Refusal("unknown_hand", key=typed, **refusal.details) from None
        raise
    return tuple(contract.code for contract in _within_bounds(typed, contracts))


def _read_value(key: str, typed: str, value: object) -> object:
    numbers, words, _ = domain_of(key)
    text = _text_of(value).strip().replace("−", "-")
    if word := meaning(text, words):
        return word == "yes" if words == _SWITCH else word
    if 0 in numbers and meaning(text, ["no"]):
        return 0
    is_number = bool(numbers and _WHOLE_NUMBER.fullmatch(text))
    if is_number and int(text) in numbers:
        return int(text)
    about = {"key": typed, "text": quoted(text), "choices": ", ".join(words)}
    if not numbers:
        raise Refusal("not_a_choice", **about, suggestion=suggestion(text, words))
    least, most = numbers[0], numbers[-1]
    if is_number:
        negated = str(-int(text)) if -int(text) in numbers else ""
        raise Refusal("out_of_bounds", **about, least=least, most=most, suggestion=negated)
    code = "not_a_number_or_choice" if words else "not_a_number"
    raise Refusal(code, **about, least=least, most=most)


def _text_of(value: object) -> str:
    """A list or table stands for itself by its brackets: its contents may be of any depth."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _add_values(values: dict[str, object], typed: str, table: object) -> None:
    if not isinstance(table, dict):
        raise Refusal("needs_a_table", key=typed)
    for text, value in table.items():
        where = typed if text == typed else f"{typed}.{quoted(text)}"
        cards = _cards_named(text)
        if not cards and meaning(text, _FILE_KEYS):
            raise Refusal("setting_among_values", key=text)
        if not cards:
            raise Refusal("unknown_valued_card", key=where, suggestion=suggestion(text, VALUE_KEYS))
        for card in cards:
            if card in values:
                raise Refusal("setting_twice", key=where if text == typed else f"{typed}.{card}")
            values[card] = _read_value("values", where, value)


def _cards_named(text: str) -> tuple[str, ...]:
    """One rank, or a span of them such as `2-7`."""
    ends = [meaning(end, VALUE_KEYS) for end in text.split("-", 1)]
    if not (ends[0] and ends[-1]):
        return ()
    return VALUE_KEYS[VALUE_KEYS.index(ends[0]) : VALUE_KEYS.index(ends[-1]) + 1]
