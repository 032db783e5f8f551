"""Choosing a game's hands by tapping them."""

from functools import cache

from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.seam.actions import ChooseHand
from carioca_client.presenter.seam.pages import Buttons, Offer
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, capitalised
from carioca_engine.contracts import NAMED, read_contract
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_hands
from carioca_engine.rules.presets import preset
from carioca_engine.rules.ruleset import Rules

_ALL_THE_USUAL_HANDS = "larga"


def hand_choices(words: Words, rules: Rules) -> Buttons:
    """Every known hand, ticked and numbered if it is played. A tap moves none of them."""
    offers = []
    for code in dict.fromkeys((*_known_hands(), *rules.hands)):
        numbers = [str(number) for number, hand in enumerate(rules.hands, 1) if hand == code]
        note = words.say("pages.played_as", number=", ".join(numbers)) if numbers else ""
        name, action = contract_words(words, code), ChooseHand(code, played=not numbers)
        label = capitalised(name)
        cards = example_melds(code)
        offers.append(Offer("hand_choice", label, action, code, note, cards, chosen=bool(numbers)))
    return Buttons(tuple(offers))


def with_hand_chosen(rules: Rules, choice: ChooseHand) -> Rules:
    """A hand that is added goes before the first harder one, and is dealt as that one is."""
    code, hands = read_contract(choice.code).code, list(enumerate(rules.hands))
    if not choice.played:
        hands = [(source, hand) for source, hand in hands if hand != code]
    elif code not in rules.hands:
        harder = (place for place, hand in hands if _difficulty(hand) > _difficulty(code))
        place = next(harder, len(hands))
        hands.insert(place, (min(place, len(hands) - 1), code))
    if not hands:
        raise Refusal("one_hand_at_least")
    return with_hands(rules, [hand for _, hand in hands], [source for source, _ in hands])


@cache
def _known_hands() -> tuple[str, ...]:
    return tuple(dict.fromkeys((*preset(_ALL_THE_USUAL_HANDS).hands, *NAMED)))


def _difficulty(code: str) -> tuple[int, int]:
    known = _known_hands()
    return read_contract(code).size, known.index(code) if code in known else len(known)
