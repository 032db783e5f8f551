"""Applying a scene's patch, as the page does."""


def patched(old, patch):
    if isinstance(patch, dict):
        old = old if isinstance(old, dict) else {}
        kept = {name: value for name, value in old.items() if name not in patch.get("-", ())}
        return kept | {
            name: patched(old.get(name), it) for name, it in patch.items() if name != "-"
        }
    if not isinstance(patch, list):
        return patch
    old = old if isinstance(old, list) else []
    both = [*old]
    for piece in patch:
        if isinstance(piece, list):
            both += old[piece[0] : sum(piece)]
        elif isinstance(piece, dict):
            ((like, change),) = piece.items()
            both.append(patched(both[int(like)] if int(like) >= 0 else None, change))
        else:
            both.append(piece)
    return both[len(old) :]
