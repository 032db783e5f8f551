"""A folder of templates, scripts and styles, read once and sent compressed."""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from carioca_client.records.html.scripts import joined_modules, joined_styles
from carioca_client.web.http.policy import content_policy

# Not from `mimetypes`, which on Windows believes a registry that often calls scripts plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_FOR_EVER = {"cache-control": "public, max-age=31536000, immutable"}
_PIECE_BYTES = 16 * 1024
MAIN_SCRIPT, MAIN_STYLES = "main.js", "styles/all.css"


class _InPieces(Response):
    """OpenSSL's buffer for a connection grows to the longest write, and never shrinks."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        for start in range(0, len(self.body), _PIECE_BYTES):
            piece = self.body[start : start + _PIECE_BYTES]
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})


class Content(NamedTuple):
    """A file or a page, ready to be sent with or without compression."""

    media_type: str
    plain: bytes
    zipped: bytes
    policy: str = content_policy()

    @classmethod
    def of(cls, media_type: str, plain: bytes) -> "Content":
        return cls(media_type, plain, gzip.compress(plain, 6))

    def response(self, request: Request, headers: dict[str, str] | None = None) -> Response:
        usual = {"vary": "accept-encoding", "content-security-policy": self.policy}
        headers = usual | (headers or {})
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return _InPieces(self.plain, headers=headers, media_type=self.media_type)
        headers["content-encoding"] = "gzip"
        return _InPieces(self.zipped, headers=headers, media_type=self.media_type)


# A page holds its guest's name and all of the script, so only the last few are worth their memory.
_compressed = lru_cache(maxsize=4)(Content.of)


class Assets:
    """A folder's templates and files. The files' addresses hold a hash, so browsers keep them.

    Chrome keeps nothing from a server whose certificate it warned of, and fetches only six files
    at a time. So a folder that has a `main.js` gives its templates all of its `script` and `styles`
    joined, to be carried inside the page.
    """

    def __init__(self, folder: Path) -> None:
        self.script = self.styles = ""
        served = set(_TYPES)
        if (folder / MAIN_SCRIPT).exists():
            self.script = joined_modules(folder / MAIN_SCRIPT)
            self.styles = joined_styles(folder / MAIN_STYLES)
            served -= {".js", ".css"}
        self._policy = content_policy(script=self.script, styles=self.styles)
        self._files = {
            path.relative_to(folder).as_posix(): Content.of(_TYPES[path.suffix], path.read_bytes())
            for path in sorted(folder.rglob("*"))
            if path.suffix in served
        }
        everything = [self._policy.encode(), *(file.plain for file in self._files.values())]
        self.prefix = f"/{folder.name}/{hashlib.sha256(b''.join(everything)).hexdigest()[:10]}"
        self.route = Route(f"{self.prefix}/{{name:path}}", self._serve)
        self._templates = Environment(
            loader=FileSystemLoader(folder),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )

    def render(self, template: str, **values: object) -> Content:
        page = self._templates.get_template(template)
        html = page.render(values, files=self.prefix, script=self.script, styles=self.styles)
        return _compressed("text/html", html.encode())._replace(policy=self._policy)

    def route_to(self, name: str) -> Route:
        """For a file that must keep one address, such as a service worker."""

        async def serve(request: Request) -> Response:
            return self._files[name].response(request)

        return Route(f"/{name}", serve)

    async def _serve(self, request: Request) -> Response:
        file = self._files.get(request.path_params["name"])
        return file.response(request, _FOR_EVER) if file else Response(status_code=404)
