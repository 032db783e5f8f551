"""The plain first page. It holds nothing secret, and shows the taps that pass the warning."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router

from carioca_client.web.http.assets import Assets
from carioca_client.web.http.browsers import better_browser, browser_of
from carioca_client.web.http.guard import PROBE_PATH, host_asked_for
from carioca_client.web.http.language import language_of
from carioca_client.web.http.policy import content_policy
from carioca_client.web.http.secret_links import SecretLinks
from carioca_client.web.http.unencrypted import UNENCRYPTED_PATH, UnencryptedPasses
from carioca_client.web.site import LINK_PATH, Site, origin
from carioca_client.words.wording import Words
from carioca_protocol.system.catalogue import LANGUAGES


class FirstPage:
    def __init__(self, site: Site, usual_language: str, passes: UnencryptedPasses) -> None:
        self._site, self._usual_language = site, usual_language
        self.assets = Assets(Path(__file__).parent.parent / "door")
        pages = [Route(path, self._first_page) for path in ("/", LINK_PATH)]
        self.links = SecretLinks(self.assets, usual_language)
        pages += self.links.routes(
            [UNENCRYPTED_PATH], UNENCRYPTED_PATH, "unencrypted", passes.accept
        )
        self.app = Router([*pages, self.assets.route], redirect_slashes=False)

    async def _first_page(self, request: Request) -> Response:
        path = request.scope["path"]
        if trusted := self._site.trusted_origin():
            return RedirectResponse(trusted + path)
        host = host_asked_for(request)
        secure = origin("https", host, self._site.secure_port)
        words = Words(language_of(request, self._usual_language))
        agent = request.headers.get("user-agent", "")
        browser = browser_of(agent)
        warning = words.area("warnings")
        page = self.assets.render(
            "warning.html",
            words=words,
            others=[Words(each) for each in LANGUAGES if each != words.language],
            heading=warning[f"{browser}_heading"],
            taps=[tap.format(host=host) for tap in warning[f"{browser}_taps"]],
            browser=browser,
            better_browser=better_browser(agent),
            onward=f"{secure}{path}?language={words.language}",
            probe=secure + PROBE_PATH,
        )
        return page.response(request, {"content-security-policy": content_policy(secure)})
