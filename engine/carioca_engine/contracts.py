"""Contracts and their codes: the named ones, and sums such as `T+E7`."""

import re
from functools import lru_cache
from typing import NamedTuple

from carioca_engine.melds import FULL_RUN, Kind, Shape
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import folded, quoted

# These bounds keep the solver quick under any rules that a guest may bring.
MAX_MELDS = 6
MAX_RUNS = 4
MAX_CARDS = 20
MAX_CARDS_WITH_FLUSH = 13
MAX_CODE_LENGTH = 40

PAIR, TRIO, POKER = (Shape(Kind.SET, size) for size in (2, 3, 4))
RUN = Shape(Kind.RUN, 4)

NAMED: dict[str, tuple[Shape, ...]] = {
    "TT": (TRIO,) * 2,
    "TE": (TRIO, RUN),
    "EE": (RUN,) * 2,
    "TTT": (TRIO,) * 3,
    "TTE": (TRIO, TRIO, RUN),
    "TEE": (TRIO, RUN, RUN),
    "EEE": (RUN,) * 3,
    "TTTT": (TRIO,) * 4,
    "Esu": (Shape(Kind.MIXED_RUN, FULL_RUN),),
    "Epi": (Shape(Kind.ALTERNATING_RUN, FULL_RUN),),
    "Eim": (Shape(Kind.COLOUR_RUN, FULL_RUN),),
    "Ere": (Shape(Kind.RUN, FULL_RUN),),
    "5Co": (Shape(Kind.FLUSH, 5),),
    "mEs": (Shape(Kind.MIXED_RUN, 6),),
    "TPk": (TRIO, POKER),
    "2Pk": (POKER,) * 2,
    "3sE": (Shape(Kind.RUN, 3),) * 3,
    "PTE": (PAIR, TRIO, RUN),
    "2TPk": (TRIO, TRIO, POKER),
    "2PkT": (TRIO, POKER, POKER),
    "6P": (PAIR,) * 6,
}
_NAMED_BY_LOWER_CASE = {code.lower(): code for code in NAMED}
_SINGLE = {"p": PAIR, "t": TRIO, "pk": POKER, "e": RUN}
_SINGLE |= {f"e{size}": Shape(Kind.RUN, size) for size in range(3, FULL_RUN + 1)}
_SINGLE |= {f"t{size}": Shape(Kind.SET, size) for size in (5, 6)}
# `T5` is a set of five only at the end of a term, since `T5P` is a trío and five pares.
_COUNTED = re.compile(r"([1-9]?)(pk|p|t[56]$|t|e[0-9]*)")


class Contract(NamedTuple):
    code: str
    shapes: tuple[Shape, ...]

    @property
    def size(self) -> int:
        return sum(shape.size for shape in self.shapes)

    @property
    def largest_set(self) -> int:
        return max((shape.size for shape in self.shapes if shape.kind is Kind.SET), default=0)


@lru_cache(maxsize=512)
def read_contract(text: str) -> Contract:
    """Read a code in any case. The result's `code` is its proper spelling."""
    if len(text) > MAX_CODE_LENGTH:
        raise _unknown(text)
    terms = [_read_term(term.strip(), text) for term in folded(text).split("+")]
    shapes = tuple(shape for term in terms for shape in term.shapes)
    for code, named in NAMED.items():
        if sorted(named) == sorted(shapes):
            return Contract(code, named)
    contract = Contract("+".join(term.code for term in terms), shapes)
    _check_bounds(contract)
    return contract


def _read_term(term: str, text: str) -> Contract:
    if code := _NAMED_BY_LOWER_CASE.get(term):
        return Contract(code, NAMED[code])
    parts = _COUNTED.findall(term)
    whole = parts and "".join(map("".join, parts)) == term
    if not whole or any(meld not in _SINGLE for _, meld in parts):
        raise _unknown(text)
    return Contract(
        "".join(count + meld.capitalize() for count, meld in parts),
        tuple(_SINGLE[meld] for count, meld in parts for _ in range(int(count or 1))),
    )


def _unknown(text: str) -> Refusal:
    return Refusal("unknown_contract", text=quoted(text))


def _check_bounds(contract: Contract) -> None:
    kinds = [shape.kind for shape in contract.shapes]
    runs, sets = kinds.count(Kind.RUN), kinds.count(Kind.SET)
    cards = MAX_CARDS_WITH_FLUSH if Kind.FLUSH in kinds else MAX_CARDS
    if len(kinds) > MAX_MELDS or len(kinds) - sets > MAX_RUNS or contract.size > cards:
        raise Refusal(
            "contract_too_large", contract=contract.code, melds=MAX_MELDS, runs=MAX_RUNS, size=cards
        )
    rare_melds = len(kinds) - runs - sets  # flushes, and runs that are not of one suit
    if rare_melds > 1:
        raise Refusal("contract_too_mixed", contract=contract.code)


def can_stretch(contract: Contract) -> bool:
    """Whether the contract is simple enough to be solved with its melds at every length."""
    shapes = contract.shapes
    kinds = {shape.kind for shape in shapes}
    if not kinds <= {Kind.SET, Kind.RUN}:
        return len(shapes) == 1
    different = len(set(shapes))
    has_few_melds = len(shapes) <= 3 or (len(shapes) == 4 and different <= 2)
    is_all_equal_sets = different == 1 and kinds == {Kind.SET}
    return has_few_melds or is_all_equal_sets
