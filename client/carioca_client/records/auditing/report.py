"""An audit in words, for the terminal, the replay and the page."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from carioca_client.records.auditing.confirmed import confirmed_sentences
from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.auditing.hand_numbers import by_hands, numbered
from carioca_client.words.findings import finding_text
from carioca_client.words.narration import level_word, listed, sheet_lines
from carioca_client.words.result_words import seat_notes, winners_sentence
from carioca_client.words.rules_words import rules_in_words
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import PRESETS
from carioca_protocol.keys import fingerprint
from carioca_protocol.log import records
from carioca_protocol.log.audit import Audit, Dealt, Incident, Verdict
from carioca_protocol.log.records import Header, Mover
from carioca_protocol.wire.names import printable

_ABOUT_OTHER_FILES = ("two_histories", "wrong_server_key")


class Section(NamedTuple):
    title: str
    items: Sequence[str]
    table: Sequence[str] = ()  # lines in columns, which must not be wrapped


def verdict_word(words: Words, audit: Audit) -> str:
    return words.say(f"audit.{audit.verdict}")


def verdict_sentences(words: Words, file: AuditedFile) -> list[str]:
    """Why the verdict is what it is, then any warnings."""
    audit = file.audit
    finding = audit.finding
    sentences = [
        finding_text(words, finding, file.names) if finding else words.say("audit.is_valid")
    ]
    if audit.verdict is Verdict.UNFINISHED:
        count = len(audit.deals)
        sentences.append(
            words.say(f"audit.{'proved_so_far' if count else 'nothing_proved'}", count=count)
        )
    elif finding and audit.header and finding.code not in _ABOUT_OTHER_FILES:
        sentences.append(
            words.say(f"audit.fault_is_{'signed' if audit.fault_is_signed else 'unsigned'}")
        )
    elif not finding:
        sentences += confirmed_sentences(words, audit)
    return sentences + warnings(words, file)


def warnings(words: Words, file: AuditedFile) -> list[str]:
    found = [
        words.say("audit.alarm", name=name, finding=finding_text(words, alarm, file.names))
        for name, alarm in file.alarms
    ]
    if file.other_server:
        found.append(words.say("audit.other_server", path=printable(str(file.other_server))))
    return found


def not_a_game(words: Words, file: AuditedFile) -> Refusal:
    why = verdict_sentences(words, file)[0]
    return Refusal("not_a_game", path=printable(str(file.path)), why=why)


def game_title(words: Words, header: Header) -> str:
    """The table and when it began, in this computer's time. A simulated game has no date."""
    table = words.say("audit.table", table=header.table)
    if not header.started:
        return table
    return f"{table}, {datetime.fromtimestamp(header.started):%Y-%m-%d %H:%M}"


def rules_sentence(words: Words, header: Header) -> str:
    return words.say(
        "audit.rules", name=printable(header.rules.name), count=header.rules.hand_count
    )


def full_report(
    words: Words, file: AuditedFile, known: Mapping[str, str], width: int
) -> list[Section]:
    """Everything after the verdict. `known` says what each fingerprint is to this computer."""
    audit = file.audit
    if not (header := audit.header):
        return []
    sections = [
        Section(words.say("audit.game"), [game_title(words, header), rules_sentence(words, header)])
    ]
    if audit.verdict is not Verdict.INVALID and audit.sheet:
        title = "result" if audit.verdict is Verdict.VALID else "result_so_far"
        table = sheet_lines(words, audit.sheet, file.names, width) if audit.sheet.has_scores else []
        sections.append(Section(words.say(f"audit.{title}"), outcome(words, file), table))
    return sections + proof_sections(words, audit, known)


def outcome(words: Words, file: AuditedFile) -> list[str]:
    audit = file.audit
    if not audit.sheet or audit.verdict is Verdict.INVALID:
        return []
    if (result := file.result) is None:
        return [] if audit.sheet.results else [words.say("story.no_hand_finished")]
    ended_by_vote = (
        [words.say("audit.cut_short")] if audit.cut_short and not result.continued else []
    )
    return [*ended_by_vote, *seat_notes(words, result), winners_sentence(words, result)]


def proof_sections(words: Words, audit: Audit, known: Mapping[str, str] | None) -> list[Section]:
    """With no `known` keys, it is fit to be read on another computer."""
    header = audit.header
    assert header
    items = {"keys": list(_keys(words, audit, header, known))}
    if audit.verdict is not Verdict.INVALID:
        items |= {
            "proved": list(_proved(words, audit)),
            "word": list(_servers_word(words, audit)),
            "deals": list(_deals(words, audit.deals)),
            "stand_ins": list(_stand_ins(words, audit.deals)) if audit.deals else [],
            "incidents": [_placed(words, each) for each in audit.incidents],
        }
        if audit.unlisted_pauses:
            items["incidents"].append(words.say("audit.more_pauses", count=audit.unlisted_pauses))
    if header.rules.name not in PRESETS:
        names = [seat.name for seat in header.seats]
        items["house_rules"] = rules_in_words(words, header.rules, len(names), names=names)
    return [Section(words.say(f"audit.{key}"), found) for key, found in items.items() if found]


def incident_sentence(words: Words, incident: Incident) -> str:
    record, names = incident.record, [seat.name for seat in incident.seats]
    if isinstance(record, records.Paused | records.Resumed):
        return words.say(f"audit.{type(record).__name__.lower()}", name=names[record.seat])
    if isinstance(record, records.Retired):
        return words.say(
            "audit.retired", name=names[record.seat], level=level_word(words, record.bot)
        )
    voters = listed(words, (names[seat] for seat in record.voters))
    if isinstance(record, records.SeatVoted):
        change = {"name": names[record.seat], "newcomer": record.newcomer.name}
        sentence = words.say("audit.seat_voted", voters=voters, **change)
    else:
        ended = "hand" if isinstance(record, records.HandVoted) else "game"
        sentence = words.say(f"audit.{ended}_voted", voters=voters)
    others = [it.name for n, it in enumerate(incident.seats) if it.key and n not in record.voters]
    return (
        f"{sentence} {words.say('audit.did_not_vote', names=listed(words, others))}"
        if others
        else sentence
    )


def _placed(words: Words, incident: Incident) -> str:
    key = "audit.after_move" if incident.moves else "audit.before_play"
    what = words.say(
        key, hand=incident.hand, move=incident.moves, what=incident_sentence(words, incident)
    )
    return what if incident.signed else words.say("audit.unsigned_incident", what=what)


def _keys(
    words: Words, audit: Audit, header: Header, known: Mapping[str, str] | None
) -> Iterator[str]:
    def keyed(kind: str, key: bytes, name: str = "") -> str:
        shown = fingerprint(key)
        if known is None:
            return words.say(f"audit.keyed_{kind}", name=name, key=shown)
        standing = words.say(f"audit.known_{known.get(shown, 'not')}")
        return words.say(f"audit.{kind}", name=name, key=shown, known=standing)

    for _, holder, hands, _ in audit.players:
        who = words.say("audit.bot", name=holder.name, level=level_word(words, holder.bot or ""))
        if holder.key:
            who = keyed("person", holder.key, holder.name)
        whole_game = len(hands) in (0, len(audit.deals))
        yield (
            who
            if whole_game
            else words.say("audit.only_in", who=who, hands=numbered(words, "hands", hands))
        )
    yield keyed("server", header.server_key)


def _proved(words: Words, audit: Audit) -> Iterator[str]:
    if audit.verdict is Verdict.VALID:
        yield words.say("audit.proved_sealed")
    if audit.deals:
        yield words.say(
            "audit.proved_play", hands=numbered(words, "hands", [it.hand for it in audit.deals])
        )
    confirmed = (
        (holder.name, tuple(hand for hand in hands if hand not in unconfirmed))
        for _, holder, hands, unconfirmed in audit.players
        if holder.key
    )
    yield from by_hands(words, "audit.proved_confirmed", confirmed)


def _servers_word(words: Words, audit: Audit) -> Iterator[str]:
    players = audit.players
    yield from by_hands(
        words, "audit.word_unconfirmed", ((p.holder.name, p.unconfirmed) for p in players)
    )
    if any(player.holder.bot for player in players):
        yield words.say("audit.word_bots")
    if any(deal.stand_ins or deal.absent or deal.dropped for deal in audit.deals):
        yield words.say("audit.word_away")
    yield words.say("audit.word_always")
    yield words.say("audit.word_keys")


def _deals(words: Words, deals: list[Dealt]) -> Iterator[str]:
    alike: dict[tuple[tuple[str, ...], ...], list[int]] = {}
    for deal in deals:
        alike.setdefault((deal.contributors, deal.absent, deal.dropped), []).append(deal.hand)
    for (used, absent, dropped), numbers in alike.items():
        hands = numbered(words, "hands", numbers).capitalize()
        sentences = [words.say("audit.dealt_by_server", hands=hands)]
        if used:
            names = listed(words, [words.say("audit.the_server"), *used])
            sentences = [words.say("audit.dealt_by", hands=hands, names=names)]
        if absent:
            sentences.append(words.say("audit.dealt_without", names=listed(words, absent)))
        if dropped:
            sentences.append(words.say("audit.dealt_dropped", names=listed(words, dropped)))
        yield " ".join(sentences)


def _stand_ins(words: Words, deals: list[Dealt]) -> Iterator[str]:
    for deal in deals:
        for name, why, moves in deal.stand_ins:
            key = "audit.stand_in_clock" if why is Mover.CLOCK else "audit.stand_in_away"
            yield words.say(key, hand=deal.hand, name=name, moves=numbered(words, "moves", moves))
    if not any(deal.stand_ins for deal in deals):
        yield words.say("audit.no_stand_ins")
