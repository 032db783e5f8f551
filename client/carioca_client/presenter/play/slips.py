"""The legal moves that are probably not meant, and the question that each is met with."""

from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import Card
from carioca_engine.moves import Buy, Discard, Draw, LayDown, Move
from carioca_engine.public import DRAWING


def slip_question(words: Words, options: TurnOptions, hand: OwnHand, move: Move) -> str | None:
    public = options.view.public
    # One tap draws, or Enter alone. In plain mode a draw is typed, perhaps by a script.
    may_draw_by_mistake = words.front_end.redraws
    match move:
        case Discard() if slip := _slip_in_discarding(options, hand, move.card):
            return words.say(f"talk.confirm_{slip}", card=card_text(move.card))
        case Draw() if may_draw_by_mistake and _discard_completes_the_contract(options):
            return words.say("talk.confirm_drawing_past", card=card_text(public.discards[-1]))
        case Buy() if public.phase is DRAWING and "take" in options.commands:
            if words.front_end.is_tapped:  # a typed buy is meant
                card, count = card_text(public.discards[-1]), public.penalty_cards
                return words.say("talk.confirm_own_buy", card=card, count=count)
        case LayDown() if hand.goal not in ("", move.contract):
            chosen, laid = (contract_words(words, code) for code in (hand.goal, move.contract))
            return words.say("talk.confirm_other_contract", chosen=chosen, laid=laid)
    return None


def _slip_in_discarding(options: TurnOptions, hand: OwnHand, card: Card) -> str | None:
    chance = options.chance()
    if chance == "not_laying_down" and hand.puts_off_laying_down:
        chance = None
    return chance or options.regret(card)


def _discard_completes_the_contract(options: TurnOptions) -> bool:
    view = options.view
    if not options.aids or view.is_down or "take" not in options.commands:
        return False
    lacks_a_card = view.missing(view.cards, 1) > 0
    return lacks_a_card and not view.missing([*view.cards, view.public.discards[-1]], 1)
