"""An address as a QR code, for the page."""

import io

import segno


def qr_svg(address: str) -> bytes:
    picture = io.BytesIO()
    code = segno.make_qr(address, error="L")
    code.save(picture, kind="svg", light="white", omitsize=True, xmldecl=False)
    return picture.getvalue()
