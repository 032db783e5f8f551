"""What changed between two scenes, as JSON. `page/link/patches.js` applies it.

A patch has the shape of the new value:

- A number, text, truth value or null stands for itself.
- An object holds a patch for each field that changed, and under "-" the fields that are gone.
- A list holds pieces. `[3, 2]` is two items of the old list, from its place 3. `{"3": patch}` is
  the item at that place, patched. Places go on from the end of the old list into the new one, so
  that an item can be told as a change to the one before it. Anything else stands for itself.

So `{"seats": [[0, 1], {"1": {"count": 13}}]}` says that the second of two seats now has 13 cards.
"""

from typing import Any

from msgspec.json import encode

GONE = "-"


def patch_between(old: Any, new: Any) -> Any:
    if isinstance(new, dict):
        return _object_patch(old if isinstance(old, dict) else {}, new)
    if isinstance(new, list):
        return _list_patch(old if isinstance(old, list) else [], new)
    return new


def _object_patch(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    patch = {
        field: patch_between(old.get(field), value)
        for field, value in new.items()
        if field not in old or encode(old[field]) != encode(value)  # to Python, True equals 1
    }
    if gone := [field for field in old if field not in new]:
        patch[GONE] = gone
    return patch


def _list_patch(old: list[Any], new: list[Any]) -> list[Any]:
    old_places = {encode(item): place for place, item in enumerate(old)}
    both = old + new
    pieces: list[Any] = []
    for place, item in enumerate(new):
        if not isinstance(item, dict | list):
            pieces.append(item)
        elif (kept := old_places.get(encode(item))) is None:
            # In a list that kept its length, such as the seats, an item is likely to have changed
            # in place. Otherwise it is new, and likely to resemble the one before it.
            like = place if len(old) == len(new) else len(old) + place - 1
            pieces.append({str(like): patch_between(both[like] if like >= 0 else None, item)})
        elif pieces and isinstance(pieces[-1], list) and sum(pieces[-1]) == kept:
            pieces[-1][1] += 1
        else:
            pieces.append([kept, 1])
    return pieces
