"""A game as one line of JSON. docs/audit.md lists the keys."""

import json
from collections.abc import Iterable

import msgspec

from carioca_client.records.auditing.fields import Fields, audit_fields, kind_name
from carioca_client.records.replay.chapter import Chapter
from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes, ToldMove, sees
from carioca_engine.cards import NAMES, Card
from carioca_engine.moves import Buy, Discard, LayDown, LayOff, NewMeld, Swap, SwapToHand, Take
from carioca_engine.sheet import HandResult


def as_json(story: Story, eyes: Eyes) -> str:
    game = audit_fields(story.words, story.file) | {
        "names": story.names,
        "settings": msgspec.to_builtins(story.sheet.rules),
        "hands": [_hand(chapter, eyes) for chapter in story.chapters],
    }
    return json.dumps(game, separators=(",", ":")) + "\n"


def _written(cards: Iterable[Card]) -> list[str]:
    return [NAMES[card] for card in cards]


def _hand(chapter: Chapter, eyes: Eyes) -> Fields:
    dealt, result = chapter.playback_at(0), chapter.logged.result
    public = dealt.public
    held = (dealt.held(seat) if sees(eyes, seat) else None for seat in range(public.players))
    return {
        "number": chapter.number,
        "contracts": [contract.code for contract in public.contracts],
        "starter": public.turn,
        "upcard": NAMES[public.discards[0]],
        "dealt": [cards and _written(cards) for cards in held],
        "moves": [_move(told, eyes) for told in chapter.told],
        "result": _result(result) if result else None,
        "counted": chapter.result is not None,
    }


def _result(result: HandResult) -> Fields:
    return msgspec.structs.asdict(result) | {"leftovers": list(map(_written, result.leftovers))}


def _move(told: ToldMove, eyes: Eyes) -> Fields:
    seat, move, offered = told.step
    fields: Fields = {"seat": seat, "move": kind_name(type(move)), **msgspec.structs.asdict(move)}
    if isinstance(move, LayDown):
        fields["melds"] = list(map(_written, move.melds))
    elif isinstance(move, NewMeld):
        fields["cards"] = _written(move.cards)
    elif isinstance(move, Discard | LayOff | Swap):
        fields["card"] = NAMES[move.card]
    elif isinstance(move, SwapToHand):
        fields |= {"card": NAMES[move.card], "joker": NAMES[move.joker]}
    elif isinstance(move, Take | Buy) and offered is not None:
        fields["card"] = NAMES[offered]
    seen = [(drawer, card) for drawer in told.drawn for card in told.seen(eyes, drawer)]
    if seen:
        fields["drawn"] = [{"seat": drawer, "card": NAMES[card]} for drawer, card in seen]
    if told.by:
        fields["stand_in"] = told.by.name.lower()
    return fields
