"""Makes each system's icon, in cli/icon/, from the page's own.

Run it as `python -m scripts.icons`. It needs the `browsers` extra and Chromium.
"""

import struct
from pathlib import Path

from tests.support.phones import launched

CLIENT = Path(__file__).parent.parent / "client" / "carioca_client"
DRAWING, ICONS = CLIENT / "web/page/icon.svg", CLIENT / "cli/icon"
WINDOWS_SIDES = (16, 24, 32, 48, 64, 256)
MAC_SIDES = {b"ic07": 128, b"ic08": 256, b"ic09": 512}
MAC_MARGIN = 0.1  # as its own icons have


def as_png(page, side, margin=0):
    page.set_viewport_size({"width": side, "height": side})
    page.set_content(f'<body style="margin: {margin * side}px">{DRAWING.read_text("utf-8")}')
    return page.screenshot(omit_background=True)


def as_ico(pictures):
    """A header, a line of the directory for each picture, then the pictures."""
    directory = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(directory) + 16 * len(pictures)
    for side, png in pictures.items():
        directory += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return directory + b"".join(pictures.values())


def icns_chunk(kind, data):
    return kind + struct.pack(">I", 8 + len(data)) + data


def main():
    with launched() as browser:
        page = browser.new_page()
        square = {side: as_png(page, side) for side in WINDOWS_SIDES}
        mac = [icns_chunk(kind, as_png(page, side, MAC_MARGIN)) for kind, side in MAC_SIDES.items()]
    (ICONS / "carioca.png").write_bytes(square[256])
    (ICONS / "carioca.ico").write_bytes(as_ico(square))
    (ICONS / "carioca.icns").write_bytes(icns_chunk(b"icns", b"".join(mac)))


if __name__ == "__main__":
    main()
