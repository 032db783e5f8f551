"""QR codes in the host's terminal: beside a page that has one, and beside the rooms."""

import sys
from collections.abc import Sequence
from functools import lru_cache

from carioca_client.presenter.host.desk import HostDesk
from carioca_client.presenter.seam.pages import QrCode
from carioca_client.presenter.seam.scene import Scene

CODE_STYLE = "#000000 bg:#ffffff"  # whatever the terminal's colours: cameras expect dark on light
MARGIN = 2  # half of the standard's, which phones read, so that a code fits in 24 rows
_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class QrCodes:
    """Each is given as its rows, and has none where there is no code to draw."""

    def __init__(self, desk: HostDesk, can_draw: bool) -> None:
        self._desk, self._can_draw = desk, can_draw

    def beside(self, scene: Scene) -> Sequence[str]:
        if scene.page:
            codes = (block.address for block in scene.page.blocks if isinstance(block, QrCode))
            return self._code(next(codes, ""))
        return self.for_anyone() if scene.place in ("lobby", "waiting_room") else ()

    def for_anyone(self) -> Sequence[str]:
        return self._code(next(iter(self._desk.view.addresses), ""))

    def _code(self, address: str) -> Sequence[str]:
        return qr_rows(address) if address and self._can_draw else ()


@lru_cache(maxsize=4)
def qr_rows(address: str) -> Sequence[str]:
    """Two squares to a character. They are to be painted black on white."""
    import segno  # slow to import, and only a host needs it

    squares = [list(row) for row in segno.make_qr(address, error="L").matrix_iter(border=MARGIN)]
    squares.append(squares[0])  # a code has an odd number of rows
    return [
        "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(squares[::2], squares[1::2], strict=True)
    ]


def print_code(code: Sequence[str]) -> None:
    """A pipe gets no code."""
    if code and sys.stdout.isatty():
        from prompt_toolkit import print_formatted_text  # it knows every system's console
        from prompt_toolkit.formatted_text import FormattedText

        for row in code:
            print_formatted_text(FormattedText([("", "  "), (CODE_STYLE, row)]))
