"""Scenes as the events of one stream: the first whole, and after it only what changed.

Encryption hides what an event says but not its length, so each is padded. Nothing is compressed.
"""

from typing import Any

import msgspec

from carioca_client.web.http.patches import patch_between

SIZE_STEP = 256
SIZE_STEP_WITH_CARDS = 2048  # nearly every change to a hand fits in one step, whatever its cards
# A change to any other field of a scene, such as its hand, reply or question, may tell of cards.
_BLIND_TO_CARDS = {
    *("place", "title", "room", "status", "steps", "menu", "awaited", "countdown", "cue"),
    *("table", "moment", "decision", "undo", "moves", "latest", "news", "chat"),
}


def event(name: str, data: bytes = b"{}") -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)


class SceneEvents:
    def __init__(self) -> None:
        self._last: dict[str, Any] | None = None

    def telling(self, encoded: bytes) -> bytes:
        """The event that brings the page up to this scene. Empty if the page already has it."""
        old, new = self._last, msgspec.json.decode(encoded)
        self._last = new
        if old is None:
            return event("scene", _padded(encoded, SIZE_STEP_WITH_CARDS))
        if not (patch := patch_between(old, new)):
            return b""
        with_cards = _may_depend_on_cards(patch.get("scene", {}), new["scene"])
        step = SIZE_STEP_WITH_CARDS if with_cards else SIZE_STEP
        return event("change", _padded(msgspec.json.encode(patch), step))


def _may_depend_on_cards(changed: dict[str, Any], scene: dict[str, Any]) -> bool:
    """Whether a change may be longer or shorter for the cards that its player holds.

    A change to the melds counts even if the hand stays as it was, or the short event would tell
    that none of the cards in it fits there.
    """
    melds_changed = "melds" in (changed.get("table") or {})
    decision = (scene["decision"] or {}) if "decision" in changed else {}
    weighs_the_cards = decision.get("phase") == "play" or bool(decision.get("advice"))
    return melds_changed or weighs_the_cards or not changed.keys() <= _BLIND_TO_CARDS


def _padded(data: bytes, step: int) -> bytes:
    return data + b" " * (-len(data) % step)
