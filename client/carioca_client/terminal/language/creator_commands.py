"""The commands of whoever runs a table that has not started."""

from collections.abc import Callable, Sequence
from functools import partial

from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions
from carioca_client.terminal.language.command import (
    Command,
    Suggestion,
    choices,
    usage,
    word_choices,
)
from carioca_client.terminal.language.lobby_commands import rules_choices
from carioca_client.words.narration import command_word
from carioca_client.words.table_options import OPTIONS
from carioca_client.words.table_settings import questions_named
from carioca_client.words.vocabulary import first_word, meant, named, one_of
from carioca_client.words.wording import Words
from carioca_engine.levels import LEVEL_NAMES
from carioca_engine.refusal import Refusal
from carioca_engine.rules.settings import setting_choices, setting_keys
from carioca_engine.spelling import folded
from carioca_protocol.wire.messages import TableInfo

CREATORS_COMMANDS = ("start", "bot", "set", "remove", "seat", "exempt", "hints", "rulesets")


def seat_named(words: Words, text: str, names: Sequence[str]) -> str:
    """A seat's player, by their name, the start of it, or the seat's number."""
    if text not in names and text in map(str, range(1, len(names) + 1)):
        return names[int(text) - 1]
    return one_of(words, text, names)


class CreatorCommands:
    def __init__(self, words: Words, table: TableInfo, shelf: RulesShelf) -> None:
        self._words, self._table, self._shelf = words, table, shelf
        self._names = [seat.name for seat in table.seats]

    def commands(self) -> dict[str, Command]:
        return {
            "start": Command(lambda text: actions.StartGame()),
            "bot": Command(self._bots, lambda text: word_choices(self._words, text, LEVEL_NAMES)),
            "rules": Command(self._rules, partial(rules_choices, self._shelf)),
            "set": Command(self._set, self._settings),
            "remove": self._for_a_seat(actions.Unseat),
            "seat": Command(self._reseat, self._seats_and_places, needs_arguments=True),
            "exempt": self._for_a_seat(actions.TimeSeat),
            "hints": self._for_a_seat(actions.AllowHints),
        }

    def missing_command(self, line: str) -> str | None:
        """The command that was left out before a setting and its value."""
        key, _, value = line.partition(" ")
        settings = (folded(each.line.strip()) for each in self._settings(key))
        return "set" if value and (key.isdecimal() or folded(key) in settings) else None

    def _for_a_seat(self, action: Callable[[str], actions.Action]) -> Command:
        return Command(
            lambda text: action(seat_named(self._words, text, self._names)),
            lambda text: choices(text, dict.fromkeys(self._names, "")),
            needs_arguments=True,
        )

    def _seats_and_places(self, text: str) -> list[Suggestion]:
        names = self._names
        begun = choices(text, {f"{name} ": "" for name in names if f"{name} " != text})
        places = {f"{name} {place + 1}": "" for name in names for place in range(len(names))}
        return begun or choices(text, places)

    def _bots(self, text: str) -> actions.SeatBots:
        parts = [word for word in text.split() if not named(word, ["bot"])]
        count = next((int(word) for word in parts if word in tuple("1234567")), 1)
        level = " ".join(word for word in parts if word != str(count))
        chosen = meant(self._words, level, LEVEL_NAMES) if level else LEVEL_NAMES[0]
        return actions.SeatBots(chosen, count)

    def _rules(self, text: str) -> actions.Action:
        return actions.ChooseRules(text) if text else actions.OpenPage("rules")

    def _reseat(self, text: str) -> actions.Reseat:
        name, _, place = text.rpartition(" ")
        if not name or place not in map(str, range(1, len(self._names) + 1)):
            raise Refusal("more_needed", usage=usage(self._words, "seat"))
        return actions.Reseat(seat_named(self._words, name, self._names), int(place) - 1)

    def _settings(self, text: str) -> list[Suggestion]:
        words = self._words
        key, space, value = text.partition(" ")
        if key.isdecimal():
            return self._answers(key, value)
        if not space:
            own = {f"{command_word(words, it)} ": words.say(f"options.ask_{it}") for it in OPTIONS}
            for shown, name in zip(setting_keys(words.language), setting_keys("en"), strict=True):
                own[f"{shown} "] = words.say(f"settings.{name.partition('.')[0]}")
            return choices(key, own)
        if option := named(key, OPTIONS):
            yes_and_no = [command_word(words, it) for it in ("yes", "no")]
            values = [str(seconds) for seconds in OPTIONS[option]] or yes_and_no
        else:
            values = setting_choices(key, words.language)
        done, space, last = value.rpartition(" ")
        found = choices(last, dict.fromkeys(values, ""))
        return [Suggestion(f"{key} {done}{space}{each.line}") for each in found]

    def _answers(self, number: str, text: str) -> list[Suggestion]:
        found = questions_named(self._words, self._table.rules, self._table.options, number)
        labels = {choice.label: "" for question in found for choice in question.choices}
        return [Suggestion(f"{number} {each.line}") for each in choices(text, labels)]

    def _set(self, text: str) -> actions.Action:
        if not text:
            return actions.OpenPage("settings")
        key, value = first_word(text.replace("=", " ", 1))
        return actions.ChangeSetting(key, value) if value else actions.OpenPage("setting", key)
