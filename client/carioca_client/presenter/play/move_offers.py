"""The legal moves, each with its label, its target and what it would leave on the table."""

from collections.abc import Iterable, Iterator

from carioca_client.presenter.play.options import SIMPLE_MOVES, TurnOptions
from carioca_client.presenter.seam.actions import MakeMoves
from carioca_client.presenter.seam.pages import CardGroups
from carioca_client.presenter.seam.table import Decision, MoveOffer
from carioca_client.words.narration import MOVE_NAMES
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, card_text, cards_text, melds_text
from carioca_engine.melds import is_slide
from carioca_engine.moves import Discard, LayDown, LayOff, Move, NewMeld, OnMeld, Swap, SwapToHand
from carioca_engine.public import BUYING, DRAWING
from carioca_engine.shedding import Shed, cards_shed
from carioca_engine.swaps import change_melds

LAY_DOWNS_OFFERED = 3  # of one contract; where there are several, the best of each


def show_decision(words: Words, options: TurnOptions, advice: Move | None) -> Decision:
    view = options.view
    phase = view.public.phase
    # A terminal asks for a card's moves as it is typed or picked. There may be hundreds.
    listed = words.front_end.is_tapped or not options.playing
    return Decision(
        "draw" if phase is DRAWING else "buy" if phase is BUYING else "play",
        tuple(_every_offer(words, options)) if listed else (),
        options.may_choose_cards,
        None if advice is None else move_offer(words, options, advice),
    )


def _every_offer(words: Words, options: TurnOptions) -> Iterator[MoveOffer]:
    yield from (move_offer(words, options, move) for move in _legal_moves(options))
    if options.aids and len(plan := options.every_lay_off) > 1:
        label = words.say("offers.lay_off_all", count=len(cards_shed(plan)))
        action = MakeMoves(options.moment, tuple(plan))
        yield MoveOffer("lay_off_all", label, action, note=plan_words(words, plan))


def _legal_moves(options: TurnOptions) -> Iterator[Move]:
    if not options.playing:
        yield from (SIMPLE_MOVES[name] for name in options.commands)
        return
    if options.aids:
        each = LAY_DOWNS_OFFERED if len(options.view.public.contracts) == 1 else 1
        for contract in dict.fromkeys(move.contract for move in options.lay_downs):
            yield from [move for move in options.lay_downs if move.contract == contract][:each]
        yield from (move for move in options.every_lay_off if isinstance(move, NewMeld))
    yield from options.on_melds
    yield from map(Discard, sorted(options.discards))


def move_offer(words: Words, options: TurnOptions, move: Move) -> MoveOffer:
    public, name = options.view.public, MOVE_NAMES[type(move)]
    action = MakeMoves(options.moment, (move,))
    if isinstance(move, LayDown):
        key = "offers.lay_down_chosen" if len(public.contracts) > 1 else "offers.lay_down"
        label = words.say(key, contract=contract_words(words, move.contract))
        return MoveOffer(name, label, action, cards=move.melds)
    if isinstance(move, NewMeld):
        return MoveOffer(name, words.say("offers.new_meld"), action, cards=(move.cards,))
    if isinstance(move, OnMeld):
        result = _melds_after(options, move)
        note = melds_text(result)
        return MoveOffer(
            "lay_off" if isinstance(move, LayOff) else "swap",
            _on_meld_label(words, options, move),
            action,
            note=note if isinstance(move, LayOff) else words.say("about.swap_now", melds=note),
            cards=result,
            card=move.card,
            meld=move.meld,
        )
    if isinstance(move, Discard):
        regret = options.regret(move.card)
        label = words.say("offers.discard", card=card_text(move.card))
        note = words.say(f"about.regret_{regret}") if regret else ""
        return MoveOffer(name, label, action, note=note, card=move.card)
    top = public.discards[-1]
    details = {"card": card_text(top), "count": public.penalty_cards}
    label, note = words.say(f"offers.{name}", **details), words.say(f"about.{name}_now", **details)
    return MoveOffer(name, label, action, note=note, card=top if name in ("take", "buy") else None)


def _on_meld_label(words: Words, options: TurnOptions, move: OnMeld) -> str:
    card = card_text(move.card)
    if isinstance(move, Swap):
        return words.say("offers.swap", card=card)
    if isinstance(move, SwapToHand):
        return words.say("offers.swap_to_hand", card=card, joker=card_text(move.joker))
    public = options.view.public
    if is_slide(public.melds[move.meld], move.card, move.low, public.meld_rules):
        return words.say("offers.slide_low" if move.low else "offers.slide_high", card=card)
    both_ends = LayOff(move.meld, move.card, not move.low) in options.openings.get(move.card, ())
    end = ("_low" if move.low else "_high") if both_ends else ""
    return words.say(f"offers.lay_off{end}", card=card)


def _melds_after(options: TurnOptions, move: OnMeld) -> CardGroups:
    """The melds that the move changes, as it leaves them."""
    before = options.view.public.melds
    after = list(before)
    change_melds(after, move, options.view.public.meld_rules)
    changed = [index for index, meld in enumerate(after) if meld != before[index]]
    return tuple(after[index].cards for index in sorted(changed, key=lambda i: i != move.meld))


def plan_words(words: Words, plan: Iterable[Shed]) -> str:
    return ", ".join(
        words.say("about.as_new_meld", cards=cards_text(move.cards))
        if isinstance(move, NewMeld)
        else words.say("about.onto", card=card_text(move.card), meld=move.meld + 1)
        for move in plan
    )
