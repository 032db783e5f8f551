"""Telling something to a person who has no terminal, and perhaps no page of ours either."""

import html
import sys
import threading
from collections.abc import Sequence

from carioca_client.cli.in_browser import open_in_browser
from carioca_client.words.wording import Words

PATIENCE_SECONDS = 60  # for a browser to start
_WARNING_IN_FRONT = 0x30 | 0x10000  # MB_ICONWARNING and MB_SETFOREGROUND
_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><title>Carioca</title>
<body style="font: 1.2rem/1.5 system-ui; max-width: 40rem; margin: 4rem auto; padding: 0 1rem">
<h1>{title}</h1>{paragraphs}"""


def show_alert(words: Words, title: str, paragraphs: Sequence[str]) -> None:
    print(title, *paragraphs, sep="\n", file=sys.stderr, flush=True)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, "\n\n".join(paragraphs), title, _WARNING_IN_FRONT)
    else:
        text = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
        page = _PAGE.format(language=words.language, title=html.escape(title), paragraphs=text)
        _serve_once(page.encode(errors="replace"))


def _serve_once(page: bytes) -> None:
    """A file would not do: the disk may be the trouble, and a sandboxed browser cannot read it."""
    import secrets
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer  # slow to import

    path, done = f"/{secrets.token_urlsafe()}", threading.Event()

    class OnePage(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            done.set()

    def open_it(address: str) -> None:
        if not open_in_browser(address):
            done.set()

    with ThreadingHTTPServer(("127.0.0.1", 0), OnePage) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}{path}"
        threading.Thread(target=open_it, args=(address,), daemon=True).start()
        done.wait(PATIENCE_SECONDS)
        server.shutdown()
