"""Contracts as people write them: as codes, or in words such as `2 tríos y 1 escala de 5`.

The text is rewritten in steps, each shown here for `two 4-card runs & three of a kind`:

    one way to give a size      two runs of 4 & set of 3
    each meld as its code       {2E4} & {T}
    neighbours joined           2E4+T
"""

import re
from functools import cache

from carioca_engine.contracts import NAMED, Contract, read_contract
from carioca_engine.melds import FULL_RUN
from carioca_engine.refusal import Refusal
from carioca_engine.rules.vocabulary import spellings, suggestion
from carioca_engine.spelling import folded, quoted

_CODES = {
    "pair": "P",
    "trio": "T",
    "poker": "Pk",
    "quintet": "T5",
    "sextet": "T6",
    "run": "E",
    "flush": "5Co",
    "mini run": "mEs",
    "dirty run": "Esu",
    "painted run": "Epi",
    "imperial run": "Eim",
    "royal run": "Ere",
}
_SETS = {2: "P", 3: "T", 4: "Pk", 5: "T5", 6: "T6"}
_NUMBERS = {
    word: number
    for words in (
        "dos tres cuatro cinco seis siete ocho nueve diez once doce trece",
        "two three four five six seven eight nine ten eleven twelve thirteen",
    )
    for number, word in enumerate(words.split(), 2)
}
_COUNTS = _NUMBERS | dict.fromkeys(("un", "una", "uno", "a", "an", "one"), 1)

_SIZE = "|".join([r"\d{1,2}", *_NUMBERS])
_THE = "el|la|the"
_ALIKE = "of a kinds?|iguales"
_IN_A_ROW = "in a row|in sequence|seguidas|consecutivas"
_AND = r"\b(?:y|and|con|with|mas|plus)\b|&"
_HAND = "mano|ronda|juego|hand|round|deal"
_ORDINAL = (
    r"\d+(?:[a-z]{1,3}|°)|(?:primer|segund|tercer|cuart|quint|sext|septim|octav|noven|decim)[ao]?"
    r"|ultim[ao]|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last"
)
# What parts one hand from the next in a sentence, as a comma does in a list.
_THEN = (
    rf"\b(?:{_ORDINAL}) (?:{_HAND}) ?:"
    r"|\b(?:(?:y|and) )?(?:primero|despues|luego|al final|first|then|finally)\b"
    rf"|\b(?:{_HAND}) \d+ ?[:.)]"
    r"|(?:^|(?<=[;,])) ?\d+[:.)°](?= )"
    r"|\.(?= |$)"
)
# Words that only repeat what a meld is. Any may grow on the table, so "or more" is one of them.
_NEEDLESS = (
    r" (?:(?:of|in) (?:the same|one|a) (?:suit|rank)"
    r"|de(?:l mismo| la misma| una?) (?:palo|pinta|numero|valor)"
    r"|or more|o mas|each|cada un[oa])\b"
)


def _either_number(name: str) -> str:
    """A pattern for a meld's name in the singular or the plural."""
    return " ".join(word + "(?:e?s)?" for word in name.split())


@cache
def _names() -> dict[str, str]:
    """The code of each name of a meld, the longest names first."""
    names = {folded(name): _CODES[meld] for name, meld in spellings(_CODES).items()}
    runs = [name for name, code in names.items() if code == "E" and " " not in name]
    for name, code in list(names.items()):
        names |= {re.sub(r"\b(escala|run)\b", run, name): code for run in runs}
    return dict(sorted(names.items(), key=lambda it: -len(it[0])))


@cache
def _any_name() -> str:
    return "|".join(map(_either_number, _names()))


def _with_sizes_last(text: str) -> str:
    """Every way to give a meld's size, turned into `NAME of SIZE`."""
    for pattern, plain in (
        (r"(?<=\w)-(?=\w)", " "),
        (_NEEDLESS, ""),
        (r"(?<=\d)\+(?= cards| cartas| and| y| ?[,;&]|$)", ""),  # as in `a run of 4+`
        (rf"\b((?:of|de) (?:{_SIZE})) (?:cards |cartas )?(?:{_ALIKE}|{_IN_A_ROW})\b", r"\1"),
        (rf"\b({_SIZE}) (?:cards |cartas )?(?:{_ALIKE})\b", r"set of \1"),
        (rf"\b({_SIZE}) (?:cards |cartas )?(?:{_IN_A_ROW})\b", r"run of \1"),
        (rf"\b({_SIZE}) card ({_any_name()})\b", r"\2 of \1"),
    ):
        text = re.sub(pattern, plain, text)
    return text


@cache
def _melds() -> re.Pattern[str]:
    """Some melds of one kind, such as `dos escalas de 5 cartas`."""
    count = "|".join(["[1-9]", *_COUNTS])
    return re.compile(
        rf"\b(?:(?:{_THE}) )?(?:(?P<count>{count}) ?(?:[x×] ?)?)?(?P<name>{_any_name()})"
        rf"(?: (?:de|of) (?P<size>{_SIZE})(?: cartas| cards)?)?\b"
    )


def _code_for(melds: re.Match[str]) -> str:
    """The code in braces, by which neighbours are then joined."""
    count = _COUNTS.get(melds["count"]) or int(melds["count"] or 1)
    name = next(it for it in _names() if re.fullmatch(_either_number(it), melds["name"]))
    code = _names()[name]
    if melds["size"]:
        code = _resized(code, _NUMBERS.get(melds["size"]) or int(melds["size"]), melds[0])
    if code in NAMED:
        return "{" + "+".join([code] * count) + "}"
    return "{" + (f"{count}{code}" if count > 1 else code) + "}"


def _resized(code: str, size: int, text: str) -> str:
    """A set or a run takes the size given. Any other meld must have that size already."""
    if code == "T" and size in _SETS:
        return _SETS[size]
    if code == "E" and 3 <= size <= FULL_RUN:
        return f"E{size}"
    if read_contract(code).size == size:
        return code
    raise Refusal("meld_size" if code in ("T", "E") else "unknown_contract", text=quoted(text))


def _codes_in(text: str, commas_join: bool) -> list[str]:
    plain = re.sub(_THEN, ";", " ".join(folded(text).replace("\n", ";").split()))
    coded = _melds().sub(_code_for, _with_sizes_last(plain))
    joint = rf"(?:[ +,]|{_AND})*" if commas_join else rf"(?:[ +]|{_AND})*"
    joined = re.sub(rf"\}}{joint}\{{", "+", coded)
    sums = "+".join(map(str.strip, re.sub(rf"[{{}}]|{_AND}", " ", joined).split("+")))
    return re.findall(r"[^\s,;\[\]\"']+", sums)


def typed_contracts(text: str) -> list[Contract]:
    """A list of contracts. Commas divide them, and so do spaces between codes."""
    return _read(_codes_in(text, commas_join=False), text)


def typed_contract(text: str) -> Contract:
    contracts = _read(_codes_in(text, commas_join=True), text)
    if len(contracts) != 1:
        raise Refusal("unknown_contract", text=quoted(text))
    return contracts[0]


def _read(codes: list[str], text: str) -> list[Contract]:
    contracts = {}
    # A stray number belongs to a misspelt word, which is the better thing to point at.
    for code in sorted(dict.fromkeys(codes), key=lambda code: code.isdigit() or code in _COUNTS):
        try:
            contracts[code] = read_contract(code)
        except Refusal as refusal:
            if refusal.code != "unknown_contract":
                raise
            typed = next((it for it in re.findall(r"[\w+]+", text) if folded(it) == code), text)
            meant = suggestion(typed, [*NAMED, *_CODES])
            raise Refusal("unknown_contract", text=quoted(typed), suggestion=meant) from None
    return [contracts[code] for code in codes]
