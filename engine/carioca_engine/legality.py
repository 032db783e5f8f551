"""The one check behind every move, for the server, the clients and the audit."""

from collections.abc import Sequence

from carioca_engine.cards import JOKER, NAMES, Card, rank_of, without, write_cards
from carioca_engine.melds import Kind, Meld, check_meld, openings
from carioca_engine.moves import Buy, Discard, Draw, LayDown, LayOff, Move, Pass, Swap, Take
from carioca_engine.public import BUYING, DRAWING, OVER, PLAYING, PublicHand
from carioca_engine.refusal import Refusal


def check_move(public: PublicHand, seat: int, move: Move, cards: Sequence[Card] | None) -> None:
    """Refuse an illegal move. With `cards` unknown, check what the whole table can."""
    phase = public.phase
    if phase is OVER:
        raise Refusal("hand_over")
    if phase is BUYING:
        _check_answer(public, seat, move)
    elif seat != public.turn:
        raise Refusal("not_your_turn", seat=public.turn)
    elif phase is DRAWING:
        _check_draw(public, seat, move)
    elif isinstance(move, Discard):
        _check_discard(public, move.card, cards)
    elif isinstance(move, LayDown):
        _check_lay_down(public, seat, move, cards)
    elif isinstance(move, LayOff | Swap):
        _check_lay_off(public, seat, move, cards)
    else:
        raise Refusal("nothing_for_sale" if isinstance(move, Buy | Pass) else "already_drew")


def allowed_discards(public: PublicHand, cards: Sequence[Card]) -> set[Card]:
    held = set(cards)
    rules = public.rules
    if not (rules.ban_discarding_joker or rules.ban_discarding_taken):
        return held
    banned = {
        JOKER if rules.ban_discarding_joker else None,
        public.just_taken if rules.ban_discarding_taken else None,
    }
    return held - banned or held


def may_lay_down(public: PublicHand, seat: int) -> bool:
    """Whether it is the moment to lay down, whatever the cards."""
    too_soon = public.rules.ban_first_turn_lay_down and public.turns < public.players
    on_turn = public.phase is PLAYING and seat == public.turn
    return on_turn and seat not in public.down and not too_soon


def _check_answer(public: PublicHand, seat: int, move: Move) -> None:
    if not isinstance(move, Buy | Pass):
        raise Refusal("buy_window_open")
    if seat not in public.buyers and (isinstance(move, Buy) or seat != public.turn):
        raise _no_buy(public, seat)


def _no_buy(public: PublicHand, seat: int) -> Refusal:
    if not public.buying:
        return Refusal("no_buying")
    if seat in public.down:
        return Refusal("no_buying_once_down")
    if not public.buys_left[seat]:
        return Refusal("no_buys_left")
    return Refusal("cannot_buy_this")


def _check_draw(public: PublicHand, seat: int, move: Move) -> None:
    if isinstance(move, Draw):
        if not public.stock:
            raise Refusal("stock_empty")
    elif isinstance(move, Take):
        if not public.may_take(seat):
            raise Refusal("no_taking_once_down")
    elif not isinstance(move, Buy):
        raise Refusal("draw_first")
    elif not public.may_buy(seat):
        raise _no_buy(public, seat)
    elif not public.rules.own_turn_buying:
        raise Refusal("no_own_turn_buying")


def _check_discard(public: PublicHand, card: Card, cards: Sequence[Card] | None) -> None:
    if cards is None:
        return
    if card not in cards:
        raise Refusal("card_not_held", card=NAMES[card])
    if card in (JOKER, public.just_taken) and card not in allowed_discards(public, cards):
        if card == JOKER and public.rules.ban_discarding_joker:
            raise Refusal("no_discarding_joker")
        raise Refusal("no_discarding_taken", card=NAMES[card])


def _check_lay_down(
    public: PublicHand, seat: int, move: LayDown, cards: Sequence[Card] | None
) -> None:
    if not may_lay_down(public, seat):
        raise Refusal("already_down" if seat in public.down else "no_first_turn_lay_down")
    contract = next((each for each in public.contracts if each.code == move.contract), None)
    if contract is None:
        raise Refusal("contract_not_open", text=move.contract)
    laid = move.cards
    if cards is not None:
        without(cards, laid)
    if len(move.melds) != len(contract.shapes) or len(laid) > public.counts[seat]:
        raise Refusal("not_the_contract", contract=contract.code)
    set_ranks = []
    for shape, meld in zip(contract.shapes, move.melds, strict=True):
        if len(meld) < shape.size or (len(meld) > shape.size and not public.rules.longer_melds):
            raise Refusal("wrong_meld_size", cards=write_cards(meld), size=shape.size)
        check_meld(shape, meld, public.meld_rules)
        if shape.kind is Kind.SET:
            set_ranks.append(rank_of(min(meld)))
    if public.rules.ban_twin_trios and len(set(set_ranks)) < len(set_ranks):
        raise Refusal("no_twin_trios")


def _check_lay_off(
    public: PublicHand, seat: int, move: LayOff | Swap, cards: Sequence[Card] | None
) -> None:
    if not public.may_lay_off(seat):
        raise Refusal("lay_off_next_turn" if seat in public.down else "lay_down_first")
    if cards is not None and move.card not in cards:
        raise Refusal("card_not_held", card=NAMES[move.card])
    meld = meld_at(public, move.meld)
    if isinstance(move, Swap):
        _check_swap(public, move, meld)
    elif (move.card, move.low) not in openings(meld, public.meld_rules):
        if move.card == JOKER:  # a joker fits anywhere but for a limit, so name the limit
            check_meld(meld.shape, meld.grown(JOKER, move.low).cards, public.meld_rules)
        raise Refusal("does_not_fit", card=NAMES[move.card], cards=write_cards(meld.cards))
    if public.rules.out_by_discarding and public.counts[seat] == 1:
        raise Refusal("keep_a_discard")


def _check_swap(public: PublicHand, move: Swap, meld: Meld) -> None:
    if not public.rules.joker_swap:
        raise Refusal("no_joker_swap")
    if not meld.swapped(move.card):
        raise Refusal("frees_no_joker", card=NAMES[move.card], cards=write_cards(meld.cards))
    if move not in public.swaps(move.card):
        onto = meld_at(public, move.onto)
        raise Refusal("does_not_fit", card=NAMES[JOKER], cards=write_cards(onto.cards))


def meld_at(public: PublicHand, index: int) -> Meld:
    if not 0 <= index < len(public.melds):
        raise Refusal("no_such_meld", melds=len(public.melds))
    return public.melds[index]
