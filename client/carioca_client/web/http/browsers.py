"""Which browser a request comes from, by what it calls itself."""

# By a mark in the User-Agent. Each browser also names the ones below it, so the order matters.
_BROWSERS = {
    "Firefox/": "firefox",
    "FxiOS/": "firefox",
    "SamsungBrowser/": "samsung",
    "Chrome/": "chrome",
    "CriOS/": "chrome",
    "AppleWebKit/": "safari",
}
_APPS = ("FBAN/", "FBAV/", "Instagram ", "GSA/")  # these may name Safari, and are not it


def browser_of(user_agent: str) -> str:
    return next((name for mark, name in _BROWSERS.items() if mark in user_agent), "chrome")


def better_browser(user_agent: str) -> str | None:
    """The browser to move to, if this one is inside another app.

    Such a browser may have no way past the warning, and keeps its cookies apart.
    """
    in_an_app = any(mark in user_agent for mark in _APPS)
    if "iPhone" in user_agent or "iPad" in user_agent:
        return "Safari" if in_an_app or "Safari/" not in user_agent else None
    return "Chrome" if in_an_app or "; wv)" in user_agent else None
