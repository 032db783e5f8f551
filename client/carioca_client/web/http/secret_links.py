"""Links with a secret after #, which a small page trades for a cookie before the game loads."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from carioca_client.web.http.assets import Assets
from carioca_client.web.http.browsers import better_browser
from carioca_client.web.http.exchange import Typed, read_body
from carioca_client.web.http.language import language_of
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

Accept = Callable[[str], Response | None]  # the answer that sets the cookie, if the secret is good


class _Offered(Struct):
    secret: Typed


class SecretLinks:
    def __init__(self, assets: Assets, usual_language: str) -> None:
        self.assets, self._usual_language = assets, usual_language

    def routes(
        self, page_paths: Iterable[str], post_path: str, kind: str, accept: Accept
    ) -> list[Route]:
        """The page's sentences are those of the catalogue `door` that begin with `kind`."""

        async def show(request: Request) -> Response:
            words = Words(language_of(request, self._usual_language))
            page = self.assets.render(
                "secret_link.html",
                words=words,
                kind=kind,
                path=post_path,
                better_browser=better_browser(request.headers.get("user-agent", "")),
            )
            return page.response(request)

        async def trade(request: Request) -> Response:
            try:
                offered = await read_body(request, _Offered)
            except Refusal:
                return Response(status_code=400, headers={"connection": "close"})
            return accept(offered.secret) or Response(status_code=403)

        return [
            *(Route(path, show) for path in page_paths),
            Route(post_path, trade, methods=["POST"]),
        ]
