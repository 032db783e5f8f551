"""The table and its moves as a front end draws them. The replay uses these with no session."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from carioca_client.presenter.play.hand_order import by_suit
from carioca_client.presenter.seam.table import (
    MoveKind,
    OpenContract,
    ShownMeld,
    ShownMove,
    ShownSeat,
    ShownTable,
)
from carioca_client.words.narration import hand_goal, hand_title
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import RANKS, Card, rank_of
from carioca_engine.contracts import Contract
from carioca_engine.melds import RUN_KINDS, Meld
from carioca_engine.moves import (
    Buy,
    Discard,
    Draw,
    LayDown,
    LayOff,
    NewMeld,
    Swap,
    SwapToHand,
    Take,
)
from carioca_engine.public import OVER, PublicHand, Step
from carioca_engine.rules.ruleset import ANY_BUYS


def show_table(
    words: Words,
    public: PublicHand,
    names: Sequence[str],
    me: int | None = None,
    *,
    open_cards: Mapping[int, Sequence[Card]] | None = None,
    absences: Mapping[int, str] | None = None,
    look_back: bool = True,
    hands_before: int = 0,
) -> ShownTable:
    rules, totals = public.rules, public.sheet.totals
    counts_buys = public.buying and (
        rules.buys_in(public.number) < ANY_BUYS or rules.buys_per_game != "any"
    )
    open_cards, absences = open_cards or {}, absences or {}
    leaders, bought = _leaders(public), _latest_buys(public)
    seats = tuple(
        ShownSeat(
            name,
            public.counts[seat],
            totals[seat],
            buys=public.buys_left[seat] if counts_buys else None,
            contract=contract_words(words, public.down[seat]) if seat in public.down else "",
            away=seat in absences,
            note=absences.get(seat, ""),
            cards=tuple(sorted(open_cards.get(seat, ()), key=by_suit)),
            leads=seat in leaders,
            bought=bought.get(seat),
        )
        for seat, name in enumerate(names)
    )
    return ShownTable(
        title=hand_title(words, public, hands_before),
        number=hands_before + public.number + 1,
        hands=hands_before + rules.hand_count,
        goal=hand_goal(words, public),
        contracts=tuple(_show_contract(words, contract) for contract in public.contracts),
        seats=seats,
        me=me,
        turn=None if public.phase is OVER else public.turn,
        scoring=rules.scoring,
        score_label=words.say(f"table.{rules.scoring}"),
        melds=tuple(map(show_meld, public.melds)),
        stock=public.stock,
        pile=tuple(public.discards[-2:] if look_back else public.discards[-1:]),
        wild=tuple(sorted(public.meld_rules.wild)),
    )


def _leaders(public: PublicHand) -> list[int]:
    totals = public.sheet.totals
    best = max(totals) if public.rules.scoring == "wins" else min(totals)
    leaders = [seat for seat, total in enumerate(totals) if total == best]
    return leaders if len(leaders) < len(totals) else []


def _latest_buys(public: PublicHand) -> dict[int, Card | None]:
    """The last card that each seat has bought since it last discarded."""
    bought: dict[int, Card | None] = {}
    discarded: set[int] = set()
    for seat, move, offered in reversed(public.history) if public.buying else ():
        if isinstance(move, Discard):
            discarded.add(seat)
        elif isinstance(move, Buy) and seat not in discarded:
            bought.setdefault(seat, offered)
        if len(discarded) == public.players:
            break
    return bought


def _show_contract(words: Words, contract: Contract) -> OpenContract:
    sizes = tuple(shape.size for shape in contract.shapes)
    return OpenContract(contract.code, contract_words(words, contract), sizes)


@lru_cache(maxsize=1024)
def show_meld(meld: Meld) -> ShownMeld:
    kind, cards = meld.shape.kind, meld.cards
    if kind in RUN_KINDS:
        low = RANKS[rank_of(meld.stands_for(0)[0])]
        short = f"{low}…{_in_common(meld.stands_for(len(cards) - 1))}"
    else:
        short = f"{_in_common(meld.stands_for(0))}×{len(cards)}"
    return ShownMeld(meld.owner, cards, tuple(meld.joker_places), short)


def _in_common(cards: Sequence[Card]) -> str:
    """The card if there is only one, or else the rank or the suit that they share."""
    first = card_text(cards[0])
    if len(cards) == 1:
        return first
    return first[:-1] if rank_of(cards[0]) == rank_of(cards[1]) else first[-1]


def show_move(
    serial: int, step: Step, public: PublicHand, seen: Sequence[Card] = (), text: str = ""
) -> ShownMove:
    """A step that moves cards, given the hand just after it. `seen` came from the stock."""
    seat, move, offered = step
    kind: MoveKind
    cards: Sequence[Card] = () if offered is None else (offered,)
    drawn, meld, onto = 0, None, None
    match move:
        case Take():
            kind = "take"
        case Buy():
            kind, drawn = "buy", public.penalty_cards
        case Discard():
            kind, cards = "discard", (move.card,)
        case LayDown():
            kind, cards, meld = "lay_down", move.cards, len(public.melds) - len(move.melds)
        case NewMeld():
            kind, cards, meld = "lay_down", move.cards, len(public.melds) - 1
        case LayOff():
            kind, cards, meld = "lay_off", (move.card,), move.meld
        case Swap():
            kind, cards, meld, onto = "swap", (move.card,), move.meld, move.onto
        case SwapToHand():
            kind, cards, meld = "swap", (move.card, move.joker), move.meld
        case _:
            assert isinstance(move, Draw)
            kind, cards, drawn = "draw", (), 1
    return ShownMove(serial, kind, seat, tuple(cards), drawn, tuple(seen), meld, onto, text)
