"""Rendering a template as one web page that needs nothing else, and in which text stays text."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from carioca_client.records.html.scripts import policy_source
from carioca_client.words.wording import Words

_BASE_STYLE = Path(__file__).with_name("base.css")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent.parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)


class HtmlPage(NamedTuple):
    html: str  # all ASCII, so that no shell or mail program can spoil its letters
    policy: str  # its content security policy, which it also states itself


class _Inlined(NamedTuple):
    text: Markup
    source: str  # how a content security policy allows it


def render(
    template: str,
    words: Words,
    *,
    styles: Sequence[Path] = (),
    script: str = "",
    **values: object,
) -> HtmlPage:
    """`template` is a path inside `records/`. It extends `html/base.html`, and may call `say`."""
    style = _style(_BASE_STYLE, *styles)
    code = _script(script) if script else None
    policy = f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {style.source}"
    if code:
        policy += f"; script-src {code.source}"
    html = _TEMPLATES.get_template(template).render(
        values, say=words.say, language=words.language, policy=policy, style=style, script=code
    )
    return HtmlPage(html.encode("ascii", "xmlcharrefreplace").decode(), policy)


def compile_templates(folder: str) -> None:
    """Those of one page and those that pages share, so that `render` has less left to do."""
    for name in _TEMPLATES.list_templates(["html"]):
        if name.startswith((folder, "html/")):
            _TEMPLATES.get_template(name)


@cache
def _style(*paths: Path) -> _Inlined:
    text = "\n".join(path.read_text("utf-8") for path in paths)
    return _inlined(_NOT_ASCII.sub(lambda letter: f"\\{ord(letter[0]):x} ", text))


@cache
def _script(text: str) -> _Inlined:
    return _inlined(_NOT_ASCII.sub(lambda letter: _javascript_escape(letter[0]), text))


def _javascript_escape(letter: str) -> str:
    return "".join(f"\\u{unit}" for unit in letter.encode("utf-16-be").hex(" ", 2).split())


def _inlined(text: str) -> _Inlined:
    return _Inlined(Markup(text), policy_source(text))
