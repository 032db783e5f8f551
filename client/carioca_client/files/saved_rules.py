"""Finding rules by what people call them, and keeping a family's own."""

from functools import lru_cache
from pathlib import Path

from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.examples import EXAMPLES, example, example_named
from carioca_engine.rules.house_rules import named
from carioca_engine.rules.practice import practice_rules
from carioca_engine.rules.presets import PRESETS, preset, preset_named
from carioca_engine.rules.rules_file import read_rules, rules_as_toml
from carioca_engine.rules.ruleset import Rules
from carioca_engine.rules.starting_scores import with_starting_scores
from carioca_engine.spelling import bare, close_match, quoted
from carioca_protocol.system.home import home, typed_path, write_privately
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name

MAX_FILE_BYTES = 32 * 1024
# Windows keeps these file names for devices.
_DEVICES = {"con", "prn", "aux", "nul"} | {f"{p}{n}" for p in ("com", "lpt") for n in range(10)}
# The host's lobby loads the last rules several times for each scene.
_read_rules = lru_cache(maxsize=4)(read_rules)


def rules_folder() -> Path:
    return home() / "rules"


def saved_rules() -> dict[str, Path]:
    return {path.stem: path for path in sorted(rules_folder().glob("*.toml"))}


def known_rules() -> list[str]:
    """The names that `find_rules` knows: the presets, the examples, then the saved rules."""
    saved = saved_rules()
    taken = set(map(bare, saved))
    examples = (name for name in EXAMPLES if bare(name) not in taken)
    return [*PRESETS, *examples, *(name for name in saved if not preset_named(name))]


def find_rules(words: Words, text: str) -> Rules:
    """A preset, a file, saved rules, an example or a contract, in that order."""
    text = text.strip().strip("\"'")  # a file dragged into a terminal comes in quotes
    path = typed_path(text)
    if preset_named(text) and path.name == text and not path.suffix:
        return preset(text)
    # Notepad adds `.txt` unless told not to, and Windows hides it.
    files = [Path(f"{path}{suffix}") for suffix in ("", ".toml", ".txt")]
    found = next((file for file in files if file.is_file()), None) or _saved_as(text)
    if found is None and (path.suffix or path.name != text):
        raise Refusal("no_rules_file", file=text)
    if found is None and (name := example_named(text)):
        return example(name)
    if found is None and (practice := practice_rules(text)):
        return practice
    if found is None:
        meant = close_match(text, known_rules())
        raise Refusal("unknown_rules", text=quoted(text), suggestion=meant)
    try:
        return load_rules(found)
    except Refusal as refusal:
        raise Refusal("in_rules_file", file=str(found), fault=words.explain(refusal)) from refusal


def load_rules(path: Path) -> Rules:
    """The rules in a file, named after it unless they say otherwise."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal("rules_file_too_large", kilobytes=MAX_FILE_BYTES // 1024)
    try:
        return _read_rules(data.decode("utf-8-sig"), path.stem)
    except UnicodeDecodeError:
        raise Refusal("rules_file_not_utf8") from None


def save_rules(words: Words, rules: Rules, name: str) -> Path:
    """Keep rules under a name. Rules saved under it before are kept beside them, as `.bak`."""
    name = clean_name(name.removesuffix(".toml"), MAX_TABLE_NAME).strip(". ")
    is_taken = preset_named(name) or (example_named(name) and not _saved_as(name))
    if is_taken or bare(name.partition(".")[0]) in _DEVICES:
        raise Refusal("rules_name_taken", text=name)
    path = _saved_as(name) or rules_folder() / f"{name}.toml"
    if path.exists():
        write_privately(path.with_suffix(".bak"), path.read_bytes())
    for_any_players = with_starting_scores(rules, ())
    write_privately(path, rules_as_toml(named(for_any_players, name), words.language).encode())
    return path


def _saved_as(text: str) -> Path | None:
    return next((path for name, path in saved_rules().items() if bare(name) == bare(text)), None)
