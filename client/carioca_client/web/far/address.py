"""The public address that a host types, as the origin that a browser will name."""

import re
from urllib.parse import urlsplit

from carioca_client.web.site import is_address
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import quoted
from carioca_protocol.wire.names import printable

HTTPS_PORT = 443
LONGEST = 200  # so that the invitation fits a QR code
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")


def public_origin(typed: str) -> str:
    """`Casa.example.org/` becomes `https://casa.example.org`. A pasted invitation will do too."""
    text = typed.strip().strip("\"'<>")
    shown = printable(quoted(text))
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise Refusal("far_bad_address", address=shown) from None
    if parts.scheme != "https":
        raise Refusal("far_not_https", address=shown)
    is_a_host = is_address(host) or _NAME.fullmatch(host)
    if not is_a_host or len(host) > LONGEST or "@" in parts.netloc or port == 0:
        raise Refusal("far_bad_address", address=shown)
    if parts.path.strip("/") or parts.query:
        raise Refusal("far_has_path", address=shown)
    host = f"[{host}]" if ":" in host else host
    return f"https://{host}" if port in (None, HTTPS_PORT) else f"https://{host}:{port}"
