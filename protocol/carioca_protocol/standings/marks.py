"""The host's marks on games: which were only friendly, and which real-card games count."""

import re
from collections.abc import Mapping
from typing import Literal

from carioca_engine.refusal import Refusal

Mark = Literal["friendly", "counts"]
Marks = Mapping[bytes, Mark]  # by game id

_MARK_OF: dict[str, Mark] = {
    "friendly": "friendly",
    "amistosa": "friendly",
    "counts": "counts",
    "cuenta": "counts",
}
_LINE = re.compile(rf"([0-9a-f]{{32}})[\s:;,]+({'|'.join(_MARK_OF)})")


def read_marks(text: str, path: str) -> Marks:
    """Lines such as `GAME_ID friendly`. Whatever follows a `#` is a note."""
    marks = {}
    for number, line in enumerate(text.splitlines(), 1):
        if written := line.partition("#")[0].strip().lower():
            if (found := _LINE.fullmatch(written)) is None:
                raise Refusal("bad_mark", path=path, line=number)
            marks[bytes.fromhex(found[1])] = _MARK_OF[found[2]]
    return marks
