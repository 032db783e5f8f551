"""The latest turn in a line that fits beside the piles, with any buy that came before it."""

from collections.abc import Iterator, Sequence

from carioca_client.presenter.play.position import Position
from carioca_client.words.narration import listed
from carioca_client.words.wording import Words, capitalised, card_text, cards_text
from carioca_engine.moves import Buy, Discard, LayDown, LayOff, NewMeld, Swap, SwapToHand, Take
from carioca_engine.public import Step

LAY_OFFS_NAMED = 2


def recap(words: Words, position: Position) -> str:
    """Such as "Sur bought 7♥. Este drew, laid down, added 3 cards and discarded K♠"."""
    turn = _latest_turn(position.public.history if position.public else ())
    if not turn:
        return ""
    mover, _, _ = turn[0]
    sentences = [
        _sentence(words, position, seat, [("buy", {"card": card_text(offered)})])
        for seat, move, offered in turn
        if isinstance(move, Buy) and offered is not None
    ]
    return ". ".join([*sentences, _sentence(words, position, mover, list(_deeds(turn)))])


def _latest_turn(history: Sequence[Step]) -> Sequence[Step]:
    """The turn in play, or the last one if nothing has been done since."""
    for start in range(len(history) - 1, 0, -1):
        _, move_before, _ = history[start - 1]
        if isinstance(move_before, Discard):
            return history[start:]
    return history


def _deeds(turn: Sequence[Step]) -> Iterator[tuple[str, dict[str, object]]]:
    moves = [move for _, move, _ in turn]
    _, first, offered = turn[0]
    if isinstance(first, Take) and offered is not None:
        yield "take", {"card": card_text(offered)}
    else:
        yield "draw", {}
    if any(isinstance(move, LayDown) for move in moves):
        yield "lay_down", {}
    if any(isinstance(move, NewMeld) for move in moves):
        yield "new_meld", {}
    if any(isinstance(move, Swap | SwapToHand) for move in moves):
        yield "swap", {}
    laid_off = [move.card for move in moves if isinstance(move, LayOff)]
    if len(laid_off) > LAY_OFFS_NAMED:
        yield "lay_offs", {"count": len(laid_off)}
    elif laid_off:
        yield "lay_off", {"cards": cards_text(laid_off)}
    if isinstance(last := moves[-1], Discard):
        yield "discard", {"card": card_text(last.card)}


def _sentence(
    words: Words, position: Position, seat: int, deeds: list[tuple[str, dict[str, object]]]
) -> str:
    person = "you" if seat == position.me else "they"
    told = listed(words, (words.say(f"recap.{person}_{deed}", **about) for deed, about in deeds))
    sentence = words.say(f"story.{person}", name=position.names[seat], deeds=told)
    return capitalised(sentence) if seat == position.me else sentence
