"""How the host's lists tell one person from another."""

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from carioca_client.presenter.host.desk import DeskView, ListedPerson
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import likeness

# While a list is open, every name in the club is compared again for each scene.
_likeness = lru_cache(maxsize=4096)(likeness)


def by_name(people: Sequence[ListedPerson]) -> dict[str, list[ListedPerson]]:
    """By the likeness of their names. Namesakes keep one order, however the list is sorted."""
    groups = defaultdict(list)
    for person in sorted(people, key=lambda person: person.id):
        groups[_likeness(person.name)].append(person)
    return dict(groups)


def labels_of(people: Sequence[ListedPerson]) -> dict[str, str]:
    """By id: each person's name, with a number if they share it."""
    return {
        person.id: f"{person.name} #{number}" if namesakes[1:] else person.name
        for namesakes in by_name(people).values()
        for number, person in enumerate(namesakes, 1)
    }


def person_with(view: DeskView, person_id: str) -> ListedPerson:
    for person in view.people:
        if person.id == person_id:
            return person
    raise Refusal("host_person_gone")


def about_person(words: Words, person: ListedPerson) -> str:
    """Such as "here, at the table Norte · 12 games"."""
    facts = [words.say("host.is_host")] if person.is_host else []
    if person.table:
        facts.append(words.say("host.at_table", table=person.table))
    elif person.is_here:
        facts.append(words.say("host.is_here"))
    elif person.seen and not person.is_host:
        facts.append(words.say("host.last_seen", when=moment_words(words, person.seen)))
    if person.finished_games:
        facts.append(words.say("host.finished_games", count=person.finished_games))
    if person.has_games and not person.table:
        facts.append(words.say("host.has_games"))
    if person.plays_on == "terminal":
        facts.append(words.say("host.on_terminal"))
    if person.key_is_lost:
        facts.append(words.say("host.key_is_lost"))
    return " · ".join(facts)


def moment_words(words: Words, timestamp: float) -> str:
    return time.strftime(words.say("host.moment"), time.localtime(timestamp))
