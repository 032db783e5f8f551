"""The plain first page. It holds nothing secret, and shows the taps that pass the warning."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router

from carioca_client.web.http.assets import Assets
from carioca_client.web.http.guard import PROBE_PATH, host_asked_for
from carioca_client.web.http.language import language_of
from carioca_client.web.http.policy import content_policy
from carioca_client.web.site import LINK_PATH, Site, origin
from carioca_client.words.wording import Words
from carioca_protocol.system.catalogue import LANGUAGES

# By a mark in the User-Agent. Each browser also names the ones below it, so the order matters.
_BROWSERS = {
    "Firefox/": "firefox",
    "FxiOS/": "firefox",
    "SamsungBrowser/": "samsung",
    "Chrome/": "chrome",
    "CriOS/": "chrome",
    "AppleWebKit/": "safari",
}


def browser_of(user_agent: str) -> str:
    return next((name for mark, name in _BROWSERS.items() if mark in user_agent), "chrome")


class FirstPage:
    def __init__(self, site: Site, usual_language: str) -> None:
        self._site, self._usual_language = site, usual_language
        self.assets = Assets(Path(__file__).parent.parent / "door")
        pages = [Route(path, self._first_page) for path in ("/", LINK_PATH)]
        self.app = Router([*pages, self.assets.route], redirect_slashes=False)

    async def _first_page(self, request: Request) -> Response:
        path = request.scope["path"]
        if trusted := self._site.trusted_origin():
            return RedirectResponse(trusted + path)
        host = host_asked_for(request)
        secure = origin("https", host, self._site.secure_port)
        words = Words(language_of(request, self._usual_language))
        browser = browser_of(request.headers.get("user-agent", ""))
        warning = words.area("warnings")
        page = self.assets.render(
            "warning.html",
            words=words,
            others=[Words(each) for each in LANGUAGES if each != words.language],
            heading=warning[f"{browser}_heading"],
            taps=[tap.format(host=host) for tap in warning[f"{browser}_taps"]],
            browser=browser,
            onward=f"{secure}{path}?language={words.language}",
            probe=secure + PROBE_PATH,
        )
        return page.response(request, {"content-security-policy": content_policy(secure)})
