"""What has changed at a table, other than its game, as sentences."""

from collections.abc import Iterator

from carioca_client.presenter.pages.rules import change_of_rules
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.words.rules_words import hands_sentence, rules_in_words
from carioca_client.words.table_options import options_sentence
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import CHANGED
from carioca_protocol.wire.messages import TableInfo

RULE_CHANGES_TOLD = 2


def table_changes(words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
    yield from _people(words, before, table)
    if table.rules != before.rules and words.front_end.is_tapped and not table.started:
        yield change_of_rules(words, before.rules, table.rules)
    elif table.rules != before.rules:  # it may have started too, while the link was down
        yield words.say("news.rules", name=ruleset_title(words, table.rules.name))
        told = rules_in_words(words, before.rules, names=_names(before))
        changed = [
            line
            for line in rules_in_words(words, table.rules, names=_names(table))
            if line not in told
        ]
        if table.started or not words.front_end.redraws or len(changed) <= RULE_CHANGES_TOLD:
            yield from changed  # a waiting room's screen shows them all anyway
        elif table.rules.hands != before.rules.hands and table.rules.name.endswith(CHANGED):
            yield hands_sentence(words, table.rules)  # a preset's would push its name out of sight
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


class Absences:
    """A return is news only after an absence that was. A nap is not, and nor is a restart."""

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


def _names(table: TableInfo) -> list[str]:
    return [seat.name for seat in table.seats]


def _people(words: Words, before: TableInfo, table: TableInfo) -> Iterator[str]:
    was, now = ({seat.name: seat for seat in each.seats} for each in (before, table))
    yield from (words.say("news.sat_down", name=name) for name in now if name not in was)
    yield from (words.say("news.left", name=name) for name in was if name not in now)
    for name, seat in now.items():
        old = was.get(name, seat)
        if (seat.timed, seat.hints) != (old.timed, old.hints):
            clock = words.say("news.timed" if seat.timed else "rooms.seat_untimed")
            hints = words.say("rooms.hints_on" if seat.hints else "rooms.hints_off")
            yield f"{name}: {clock}, {hints}."
    if set(was) == set(now) and list(was) != list(now):
        yield words.say("news.seating", names=", ".join(now))
    for name in table.spectators:
        if name not in before.spectators:
            yield words.say("news.watches", name=name)
    creators = [t.seats[t.creator].name for t in (before, table) if t.creator is not None]
    if not table.started and len(set(creators)) == 2:
        yield words.say("news.creator", name=creators[1])
