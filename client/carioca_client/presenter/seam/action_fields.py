"""What actions are made of. An action may come from any browser, so every field is bounded."""

from typing import Annotated

from msgspec import Meta, Struct

from carioca_client.words.typed_cards import MAX_TYPED
from carioca_engine.cards import Card

MOST_CARDS = 250

Typed = Annotated[str, Meta(max_length=MAX_TYPED)]
Number = Annotated[int, Meta(ge=0, le=10**9)]
SomeCards = Annotated[tuple[Card, ...], Meta(max_length=MOST_CARDS)]
GameHex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class BaseAction(Struct, frozen=True, forbid_unknown_fields=True, tag=True, tag_field="do"):
    pass
