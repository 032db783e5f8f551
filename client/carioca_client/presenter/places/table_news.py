"""What has changed at a table, other than its game, as sentences."""

from collections.abc import Iterator

from carioca_client.presenter.pages.rules import change_of_rules
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.words.rules_words import hands_sentence, rules_in_words
from carioca_client.words.table_options import clock_note, hints_note, options_sentence
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import CHANGED
from carioca_protocol.wire.messages import TableInfo

RULE_CHANGES_TOLD = 2


def table_changes(words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
    yield from _people(words, before, table)
    if table.rules != before.rules:
        yield from _rules(words, before, table)
    if table.options != before.options:
        yield options_sentence(words, table.options, table.rules)
    if table.code and table.code != before.code:
        yield words.say("rooms.code", code=table.code)
    known_votes = {vote.id for vote in before.promised}
    for vote in (vote for vote in table.promised if vote.id not in known_votes):
        if vote.seat is None:
            yield words.say("news.chair_promised", newcomer=vote.newcomer)
        else:
            seat = table.seats[vote.seat].name
            yield words.say("news.seat_promised", newcomer=vote.newcomer, seat=seat)


class AbsenceNews:
    """Who has gone and come back. A return is told only if the absence was, as a nap's is not."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def changes(self, words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
        was = {seat.name: seat for seat in before.seats}
        for index, seat in enumerate(table.seats):
            old = was.get(seat.name, seat)
            if index == table.seat:
                continue
            if seat.stand_in and not old.stand_in:
                self._told.add(seat.name)
                yield words.say("news.stand_in", name=seat.name)
            elif old.present and not seat.present and seat.name not in self._told:
                self._told.add(seat.name)
                yield words.say("news.away", name=seat.name)
            elif seat.name in self._told and not (seat.is_absent or seat.bot):
                self._told.remove(seat.name)
                yield words.say("news.back", name=seat.name)


def _rules(words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
    """The table may have started too, if the rules were changed while the link was down."""
    if words.front_end.is_tapped and not table.started:
        yield change_of_rules(words, before.rules, table.rules)
        return
    yield words.say("news.rules", name=ruleset_title(words, table.rules.name))
    told, now = (rules_in_words(words, it.rules, names=_names(it)) for it in (before, table))
    changed = [line for line in now if line not in told]
    room_shows_them = words.front_end.redraws and not table.started
    if not room_shows_them or len(changed) <= RULE_CHANGES_TOLD:
        yield from changed
    elif table.rules.hands != before.rules.hands and table.rules.name.endswith(CHANGED):
        yield hands_sentence(words, table.rules)  # a preset's would push its name out of sight


def _names(table: TableInfo) -> list[str]:
    return [seat.name for seat in table.seats]


def _people(words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
    was, now = ({seat.name: seat for seat in each.seats} for each in (before, table))
    yield from (words.say("news.sat_down", name=name) for name in now if name not in was)
    yield from (words.say("news.left", name=name) for name in was if name not in now)
    for name, seat in now.items():
        old = was.get(name, seat)
        if (seat.timed, seat.hints) != (old.timed, old.hints):
            clock = clock_note(words, seat.timed)
            hints = hints_note(words, seat.hints)
            yield f"{name}: {clock}, {hints}."
    if set(was) == set(now) and list(was) != list(now):
        yield words.say("news.seating", names=", ".join(now))
    for name in table.spectators:
        if name not in before.spectators:
            yield words.say("news.watches", name=name)
    if not table.started and before.creator is not None and table.creator is not None:
        creator = table.seats[table.creator].name
        if creator != before.seats[before.creator].name:
            yield words.say("news.creator", name=creator)
