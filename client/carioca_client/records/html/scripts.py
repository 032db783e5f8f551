"""Joining modules into one script, and style sheets into one, for a page that carries its own."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:(?:async )?function\*?|const|class) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "(\.[\w./-]+)";$', re.MULTILINE)
# Only what begins a line is dropped, where it cannot be part of a one-line string or pattern.
_COMMENT_OR_INDENT = re.compile(r"^\s*(?://.*\n|/\*(?s:.*?)\*/\n?)|^\s+", re.MULTILINE)


@cache
def joined_modules(entry: Path) -> str:
    """The module and all that it imports, each in a scope of its own, without their comments.

    They may use only `import { a, b as c } from "./d.js"`, and `export` before a function, class
    or constant. No two may import each other.
    """
    names: dict[Path, str] = {}
    parts: list[str] = []

    def include(path: Path, importers: tuple[Path, ...]) -> str:
        if path in importers:
            raise ValueError(f"{path} and {importers[-1]} import each other")
        if path in names:
            return names[path]

        def module(relative: str) -> str:
            return include((path.parent / relative).resolve(), (*importers, path))

        source = _IMPORT.sub(
            lambda line: f"const {line[1].replace(' as ', ': ')} = {module(line[2])};",
            path.read_text("utf-8"),
        )
        exports, body = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
        if line := _LEFT_OVER.search(body):
            raise ValueError(f"{path} cannot be joined to other modules: {line[0]}")
        names[path] = f"module{len(names)}"
        parts.append(f"const {names[path]} = (() => {{\n{body}return {{ {exports} }};\n}})();")
        return names[path]

    include(entry.resolve(), ())
    return _COMMENT_OR_INDENT.sub("", "\n".join(parts))


def joined_styles(entry: Path) -> str:
    """The sheet, with each `@import "./a.css";` replaced by that sheet, without their comments."""
    source = _COMMENT_OR_INDENT.sub("", entry.read_text("utf-8"))
    return _STYLE_IMPORT.sub(lambda line: joined_styles(entry.parent / line[1]), source)


def policy_source(inline: str) -> str:
    """How a content security policy names a script or style sheet that is inside the page."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
