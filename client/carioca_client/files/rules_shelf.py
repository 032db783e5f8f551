"""The rules of whoever is at this computer: the presets, those saved here, and any file."""

from contextlib import suppress
from pathlib import Path

from carioca_client.files.saved_rules import find_rules, known_rules, load_rules, save_rules
from carioca_client.session.notices import Notice, TableChanged
from carioca_client.session.session import Session
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.rules_file import rules_as_toml
from carioca_engine.rules.ruleset import Rules
from carioca_engine.spelling import quoted
from carioca_protocol.system.home import home, write_privately

LAST_RULES_FILE = "last-rules.toml"


class OwnRules:
    can_save = True
    usual = DEFAULT_PRESET
    names = staticmethod(known_rules)
    find = staticmethod(find_rules)
    save = staticmethod(save_rules)


class HostsRules:
    """This computer's rules, led by those that the host last played, even if never saved."""

    can_save = True
    save = staticmethod(save_rules)

    def __init__(self, reads_any_file: bool) -> None:
        self._reads_any_file = reads_any_file

    @property
    def usual(self) -> str:
        return last.name if (last := last_rules()) else DEFAULT_PRESET

    def names(self) -> list[str]:
        known, usual = known_rules(), self.usual
        return known if usual in known else [usual, *known]

    def find(self, words: Words, text: str) -> Rules:
        if text in known_rules():
            return find_rules(words, text)
        if (last := last_rules()) and text == last.name:
            return last
        if not self._reads_any_file:
            raise Refusal("unknown_rules", text=quoted(text), suggestion="")
        return find_rules(words, text)


def last_rules() -> Rules | None:
    with suppress(Refusal, OSError):
        return load_rules(_last_rules_file())
    return None


def keep_last_rules(session: Session, language: str) -> None:
    """Note the rules of each game that the host plays. Scores that were carried in are no rule."""
    noted: Rules | None = None

    def note(notice: Notice) -> None:
        nonlocal noted
        table = session.table
        is_playing = table is not None and table.started and table.seat is not None
        if isinstance(notice, TableChanged) and table and is_playing and table.rules != noted:
            noted = table.rules
            if not noted.starting_scores:
                with suppress(OSError):
                    write_privately(_last_rules_file(), rules_as_toml(noted, language).encode())

    session.listeners.append(note)


def _last_rules_file() -> Path:
    return home() / LAST_RULES_FILE
