"""The one check behind every move, for the server, the clients and the audit."""

from collections.abc import Sequence

from carioca_engine.cards import NAMES, Card, check_held, write_cards
from carioca_engine.contract_melds import contract_melds
from carioca_engine.melds import Meld, joker_fault, openings
from carioca_engine.moves import (
    Buy,
    Discard,
    Draw,
    LayDown,
    LayOff,
    Move,
    NewMeld,
    Pass,
    Swap,
    SwapToHand,
    Take,
)
from carioca_engine.new_melds import new_meld
from carioca_engine.public import BUYING, DRAWING, OVER, PLAYING, PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.swaps import joker_moved, jokers_freed


def check_move(public: PublicHand, seat: int, move: Move, cards: Sequence[Card] | None) -> None:
    """Refuse an illegal move. With `cards` unknown, check what the whole table can."""
    phase = public.phase
    if phase is BUYING and isinstance(move, (Buy, Pass)):
        _check_answer(public, seat, move)
    elif phase is DRAWING and seat == public.turn and isinstance(move, (Draw, Take, Buy)):
        _check_draw(public, seat, move)
    elif phase is not PLAYING or seat != public.turn:
        raise _not_playing(public, seat)
    elif isinstance(move, Discard):
        _check_discard(public, move.card, cards)
    elif isinstance(move, LayDown):
        _check_lay_down(public, seat, move, cards)
    elif isinstance(move, LayOff):
        _check_lay_off(public, seat, move, cards)
    elif isinstance(move, Swap | SwapToHand):
        _check_swap(public, seat, move, cards)
    elif isinstance(move, NewMeld):
        _check_new_meld(public, seat, move, cards)
    else:
        raise Refusal("nothing_for_sale" if isinstance(move, Buy | Pass) else "already_drew")


def check_playing(public: PublicHand, seat: int) -> None:
    """Refuse unless it is the seat's turn, and it has drawn."""
    if public.phase is not PLAYING or seat != public.turn:
        raise _not_playing(public, seat)


def check_may_lay_down(public: PublicHand, seat: int) -> None:
    check_playing(public, seat)
    if not may_lay_down(public, seat):
        raise Refusal("already_down" if seat in public.down else "no_first_turn_lay_down")


def check_may_lay_off(public: PublicHand, seat: int) -> None:
    check_playing(public, seat)
    if not public.may_lay_off(seat):
        raise _not_yet(public, seat)


def check_may_put_new_meld(public: PublicHand, seat: int) -> None:
    check_playing(public, seat)
    if not public.rules.new_melds:
        raise Refusal("no_new_melds")
    if not public.may_put_new_meld(seat):
        raise _not_yet(public, seat)


def check_may_swap(public: PublicHand, seat: int) -> None:
    check_playing(public, seat)
    if not public.may_swap(seat):
        raise _not_yet(public, seat)


def check_keeps_a_discard(public: PublicHand, seat: int, laying: int = 1) -> None:
    if public.rules.out_by_discarding and public.counts[seat] == laying:
        raise Refusal("keep_a_discard")


def allowed_discards(public: PublicHand, cards: Sequence[Card]) -> set[Card]:
    held = set(cards)
    if not (public.ban_discarding_joker or public.rules.ban_discarding_taken):
        return held
    return {card for card in held if not _ban_on(public, card)} or held


def _ban_on(public: PublicHand, card: Card) -> Refusal | None:
    if public.ban_discarding_joker and card in public.meld_rules.wild:
        return Refusal("no_discarding_joker")
    if card == public.just_taken and public.rules.ban_discarding_taken:
        return Refusal("no_discarding_taken", card=NAMES[card])
    return None


def may_lay_down(public: PublicHand, seat: int) -> bool:
    """Whether it is the moment to lay down, whatever the cards."""
    too_soon = public.rules.ban_first_turn_lay_down and public.in_first_round
    on_turn = public.phase is PLAYING and seat == public.turn
    return on_turn and seat not in public.down and not too_soon


def _not_playing(public: PublicHand, seat: int) -> Refusal:
    if public.phase is OVER:
        return Refusal("hand_over")
    if public.phase is BUYING:
        return Refusal("buy_window_open")
    if seat != public.turn:
        return Refusal("not_your_turn", seat=public.turn)
    return Refusal("draw_first")


def _check_answer(public: PublicHand, seat: int, move: Buy | Pass) -> None:
    if seat not in public.buyers and (isinstance(move, Buy) or seat != public.turn):
        raise _no_buy(public, seat)


def _no_buy(public: PublicHand, seat: int) -> Refusal:
    if not public.buying:
        return Refusal("no_buying")
    if seat in public.down:
        return Refusal("no_buying_once_down")
    if public.buys_made[seat] == public.sheet.buys_left(seat):
        return Refusal("no_buys_left_in_game")
    if not public.buys_left[seat]:
        return Refusal("no_buys_left")
    return Refusal("cannot_buy_this")


def _check_draw(public: PublicHand, seat: int, move: Draw | Take | Buy) -> None:
    if isinstance(move, Draw):
        if not public.stock:
            raise Refusal("stock_empty")
    elif isinstance(move, Take):
        if not public.may_take(seat):
            raise Refusal("no_taking_once_down")
    elif not public.may_buy(seat):
        raise _no_buy(public, seat)
    elif not public.rules.own_turn_buying:
        raise Refusal("no_own_turn_buying")


def _check_discard(public: PublicHand, card: Card, cards: Sequence[Card] | None) -> None:
    if cards is None:
        return
    if card not in cards:
        raise _not_held(card)
    ban = _ban_on(public, card)
    if ban and card not in allowed_discards(public, cards):
        raise ban


def _check_lay_down(
    public: PublicHand, seat: int, move: LayDown, cards: Sequence[Card] | None
) -> None:
    check_may_lay_down(public, seat)
    contract = next((each for each in public.contracts if each.code == move.contract), None)
    if contract is None:
        raise Refusal("contract_not_open", text=move.contract)
    laid = move.cards
    if cards is not None:
        check_held(cards, laid)
    held = public.counts[seat]
    if len(laid) > held:
        raise Refusal("not_the_contract", contract=contract.code)
    contract_melds(contract, move.melds, public.meld_rules)
    if public.all_at_once and len(laid) != public.rules.cards_laid_at_once(contract, held):
        raise Refusal("all_but_one" if public.rules.out_by_discarding else "all_at_once")


def _check_lay_off(
    public: PublicHand, seat: int, move: LayOff, cards: Sequence[Card] | None
) -> None:
    check_may_lay_off(public, seat)
    if cards is not None and move.card not in cards:
        raise _not_held(move.card)
    meld, rules = meld_at(public, move.meld), public.meld_rules
    if (move.card, move.low) not in openings(meld, rules):
        # A wild card fits anywhere but for a limit, so name the limit.
        limit = joker_fault(meld, move.card, move.low, rules) if move.card in rules.wild else None
        raise limit or _misfit(move.card, meld)
    check_keeps_a_discard(public, seat)


def _check_new_meld(
    public: PublicHand, seat: int, move: NewMeld, cards: Sequence[Card] | None
) -> None:
    check_may_put_new_meld(public, seat)
    if cards is not None:
        check_held(cards, move.cards)
    new_meld(move, public.meld_rules)
    if len(move.cards) > public.counts[seat]:
        raise _not_held(move.cards[-1])
    check_keeps_a_discard(public, seat, len(move.cards))


def _check_swap(
    public: PublicHand, seat: int, move: Swap | SwapToHand, cards: Sequence[Card] | None
) -> None:
    check_may_swap(public, seat)
    if cards is not None and move.card not in cards:
        raise _not_held(move.card)
    meld, rules = meld_at(public, move.meld), public.meld_rules
    if not public.rules.joker_swap:
        raise Refusal("no_joker_swap")
    freed = jokers_freed(meld, move.card, rules)
    if not freed or (isinstance(move, SwapToHand) and move.joker not in freed):
        raise Refusal("frees_no_joker", card=NAMES[move.card], cards=write_cards(meld.cards))
    if isinstance(move, SwapToHand):
        if not public.rules.swaps_go_to_hand:
            raise Refusal("swapped_joker_stays")
    elif public.rules.swaps_go_to_hand:
        raise Refusal("swapped_joker_is_kept")
    elif move not in public.swaps(move.card):
        raise _misfit(joker_moved(public.melds, move, rules), meld_at(public, move.onto))
    else:
        check_keeps_a_discard(public, seat)


def _not_yet(public: PublicHand, seat: int) -> Refusal:
    return Refusal("lay_off_next_turn" if seat in public.down else "lay_down_first")


def _misfit(card: Card, meld: Meld) -> Refusal:
    return Refusal("does_not_fit", card=NAMES[card], cards=write_cards(meld.cards))


def _not_held(card: Card) -> Refusal:
    return Refusal("card_not_held", card=NAMES[card])


def meld_at(public: PublicHand, index: int) -> Meld:
    if not 0 <= index < len(public.melds):
        raise Refusal("no_such_meld", melds=len(public.melds))
    return public.melds[index]
