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


class _Stamped(msgspec.Struct):
    """A scene whose fields stay encoded, which is cheaper both to keep and to compare."""

    scene: dict[str, msgspec.Raw]

    def fields_unlike(self, other: "_Stamped") -> dict[str, Any]:
        unlike = (name for name, raw in self.scene.items() if raw != other.scene.get(name))
        return {name: msgspec.json.decode(self.scene[name]) for name in unlike}


class SceneEvents:
    """One stream's. Its scenes are all of one session, so their stamp is sent only once."""

    def __init__(self) -> None:
        self._last: _Stamped | None = None

    def telling(self, encoded: bytes) -> bytes:
        """The event that brings the page up to this scene. Empty if the page already has it."""
        old, new = self._last, msgspec.json.decode(encoded, type=_Stamped)
        self._last = new
        if old is None:
            return event("scene", _padded(encoded, SIZE_STEP_WITH_CARDS))
        new_values = new.fields_unlike(old)
        if not (patch := patch_between(old.fields_unlike(new), new_values)):
            return b""
        step = SIZE_STEP_WITH_CARDS if _may_depend_on_cards(patch, new_values) else SIZE_STEP
        return event("change", _padded(msgspec.json.encode({"scene": patch}), step))


def _may_depend_on_cards(patch: dict[str, Any], new_values: dict[str, Any]) -> bool:
    """Whether a change may be longer or shorter for the cards that its player holds.

    A change to the melds counts even if the hand stays as it was, or the short event would tell
    that none of the cards in it fits there.
    """
    melds_changed = "melds" in (patch.get("table") or {})
    decision = new_values.get("decision") or {}
    weighs_the_cards = decision.get("phase") == "play" or bool(decision.get("advice"))
    return melds_changed or weighs_the_cards or not patch.keys() <= _BLIND_TO_CARDS


def _padded(data: bytes, step: int) -> bytes:
    return data + b" " * (-len(data) % step)
