"""The lobby's commands that read more than an offer's subject."""

from collections.abc import Sequence
from functools import partial

from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import Offer
from carioca_client.terminal.language.command import Command, Suggestion, choices, free_text
from carioca_client.terminal.language.offered import matching, nearest_offers, subject_choices
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare, folded


def rules_choices(shelf: RulesShelf, text: str) -> list[Suggestion]:
    return choices(text, dict.fromkeys(shelf.names(), ""))


class LobbyCommands:
    def __init__(self, words: Words, offers: Sequence[Offer], shelf: RulesShelf) -> None:
        self._words, self._shelf = words, shelf
        # Every table can be watched, and an offer has a blank if its table is private.
        self._open, self._tables, self._saved = (
            nearest_offers(offer for offer in offers if offer.name == name)
            for name in ("join", "watch", "continue")
        )

    def commands(self) -> dict[str, Command]:
        commands = {
            "join": Command(self._join, partial(subject_choices, offers=self._open)),
            "create": Command(self._create, self._rules_after_name),
            "private": Command(partial(self._create, private=True), self._rules_after_name),
            "prepare": Command(self._prepare, self._rules_after_name),
            "watch": Command(
                partial(self._join, watch=True), partial(subject_choices, offers=self._tables)
            ),
            "tables": Command(actions.SearchTables, free_text),
            "rules": Command(
                partial(actions.OpenPage, "rules"), partial(rules_choices, self._shelf)
            ),
        }
        if self._saved:
            games = partial(subject_choices, offers=self._saved)
            commands["continue"] = Command(self._continue, games)
        return commands

    def missing_command(self, line: str) -> str | None:
        """The command that was left out before a table's name, or a word that may be its code."""
        may_be_code = line.isalnum() and any(table.blanks for table in self._tables)
        return "join" if may_be_code or subject_choices(line, self._tables) else None

    def _rules_after_name(self, text: str) -> list[Suggestion]:
        name, space, last = text.rpartition(" ")
        note = self._words.say("rooms.with_these_rules")
        return [Suggestion(name + space + it.line, note) for it in rules_choices(self._shelf, last)]

    def _create(self, text: str, private: bool = False) -> actions.CreateTable:
        name, _, last = text.rpartition(" ")
        if not (last.lower().endswith(".toml") or bare(last) in map(bare, self._shelf.names())):
            name, last = text, ""
        return actions.CreateTable(name, last, private)

    def _prepare(self, text: str) -> club_actions.PrepareTable:
        table = self._create(text.replace(",", " "))
        return club_actions.PrepareTable(table.name, table.rules)

    def _join(self, text: str, watch: bool = False) -> actions.Action:
        """By a table's name or the start of it, by a code, or by a name and its code."""
        names = _names(self._tables)
        name, _, code = text.rpartition(" ")
        private = [folded(table.subject) for table in self._tables if table.blanks]
        if folded(name) in private and not matching(text, names, exactly=True):
            return actions.JoinTable(name, code, watch)
        if text:
            found = matching(text, names)
        else:  # a late arrival is shown the game in play
            waiting = [] if watch else _names(self._open, public=True)
            found = waiting or _names(self._tables, public=True)
        if len(found) > 1 or not (found or text):
            raise Refusal("which_table" if found else "no_table_to_join")
        for table in self._tables if watch else self._open:
            if [table.subject] == found and isinstance(table.action, club_actions.VisitScorepad):
                return table.action
        return actions.JoinTable(found[0] if found else text, watch=watch)

    def _continue(self, text: str) -> actions.Action:
        games = _names(self._saved)
        found = matching(text, games) if text else games[:1]
        if len(found) != 1:
            raise Refusal("which_table" if found else "no_such_saved_game")
        return self._saved[games.index(found[0])].action


def _names(tables: Sequence[Offer], public: bool = False) -> list[str]:
    return [table.subject for table in tables if not (public and table.blanks)]
