"""Wild cards: which to play as natural cards, so that the rest can be searched as plain jokers.

A wild card in its own place fills a gap and takes a joker from the hand. So it never leaves fewer
gaps unfilled than it would as a joker. It helps only against the limits on jokers: with one joker
to a meld and twos wild, 2♥ 3♥ JK 5♥ is an escala only because its 2♥ can be natural.
"""

from collections.abc import Sequence

from carioca_engine.cards import JOKER, Card, without
from carioca_engine.melds import MeldRules
from carioca_engine.solver.form import Form
from carioca_engine.solver.search import Found


def as_played(
    cards: Sequence[Card], naturals: Sequence[Card], rules: MeldRules
) -> tuple[list[Card], list[Card]]:
    """The cards with every wild one but `naturals` made a joker, and those that were made so."""
    rest = without(cards, naturals)
    wild = rules.wild
    jokers = sorted([card for card in rest if card in wild], reverse=True)
    return [JOKER if card in wild else card for card in rest] + list(naturals), jokers


def best_with_wilds(
    form: Form, rules: MeldRules, cards: Sequence[Card], below: int, floor: int = 0
) -> Found | None:
    """The form's best layout that is missing fewer than `below` cards, if there is one."""
    plain = [card for card in cards if card not in rules.wild]
    jokers = len(cards) - len(plain)
    # With no jokers to place, the search is quick. It finds the fewest gaps, and so a floor.
    fewest_gaps = form.best(plain, below + jokers, floor + jokers)
    if not (fewest_gaps and jokers):
        return fewest_gaps
    floor = max(floor, fewest_gaps.missing - jokers)
    found = form.best(plain + [JOKER] * jokers, below, floor)
    below = found.missing if found else below
    either_way = [card for card in cards if card in rules.wild and rules.can_be_natural(card)]
    # Each choice is the wild cards that are settled as natural, and those still undecided.
    choices: list[tuple[list[Card], list[Card]]] = [([], either_way)] if either_way else []
    while choices and below > floor:
        naturals, undecided = choices.pop()
        settled = [*plain, *naturals, *[JOKER] * (jokers - len(naturals))]
        # Counting each undecided card both ways gives a result that no choice for them can beat.
        hope = form.best(undecided + settled, below, floor)
        if hope is None:
            continue
        unused = form.unused(undecided + settled, hope)
        used = [card for card in undecided if unused.count(card) < undecided.count(card)]
        if used:
            choices.append((naturals, [card for card in undecided if card != used[0]]))
            choices.append(([*naturals, used[0]], without(undecided, used[:1])))
        elif exact := form.best(settled, below, floor):
            found, below = exact._replace(wild_naturals=tuple(naturals)), exact.missing
    return found
