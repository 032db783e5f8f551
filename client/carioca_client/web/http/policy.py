"""What every response says about itself, so that a browser runs and shares nothing else."""

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

from carioca_client.records.html.scripts import policy_source

_NO_CONTENT = 204


def content_policy(connect_to: str = "'self'", script: str = "", styles: str = "") -> str:
    """`script` and `styles` are those inside the page, if it carries its own."""
    scripts_from = policy_source(script) if script else "'self'"
    styles_from = policy_source(styles) if styles else "'self'"
    return (
        f"default-src 'none'; script-src {scripts_from}; style-src {styles_from}; "
        f"worker-src 'self'; img-src 'self' data:; connect-src {connect_to}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


_NEVER_KEPT = {"cache-control": "no-store"}
_HEADERS = _NEVER_KEPT | {
    "content-security-policy": content_policy(),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


def with_usual_headers(send: Send, then_close: bool = False) -> Send:
    """An empty answer, which a phone gets for every tap, is spared those about content."""

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            usual = _NEVER_KEPT if message["status"] == _NO_CONTENT else _HEADERS
            for name, value in usual.items():
                headers.setdefault(name, value)
            if then_close:
                headers["connection"] = "close"
        await send(message)

    return send_with_headers
