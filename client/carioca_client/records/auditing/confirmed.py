"""How far the players confirmed a game, for the first lines of its report."""

from collections import defaultdict
from collections.abc import Iterator

from carioca_client.records.auditing.hand_numbers import by_hands, numbered
from carioca_client.words.narration import listed
from carioca_client.words.wording import Words
from carioca_protocol.log import records
from carioca_protocol.log.audit import Audit
from carioca_protocol.log.confirmation import UnsignedDecision

DECISIONS_TOLD = 3
_DECISIONS = {
    records.Retired: "audit.unsigned_retirement",
    records.SeatVoted: "audit.unsigned_seat_vote",
    records.HandVoted: "audit.unsigned_hand_vote",
    records.GameVoted: "audit.unsigned_game_vote",
}


def confirmed_sentences(words: Words, audit: Audit) -> list[str]:
    """For a valid log: that everyone confirmed it, or else who did, up to where."""
    people = [player.holder for player in audit.players if player.holder.key]
    if not people:
        return [words.say("audit.word_no_people")]
    if audit.confirmed:
        sentences = [words.say("audit.confirmed_by_all")]
    else:
        sentences = [words.say("audit.not_confirmed"), *_gaps(words, audit)]
    if names := audit.accepters:
        sentences.append(words.say("audit.accepted", count=len(names), names=listed(words, names)))
    if names := [*dict.fromkeys(each.name for each in people if each.key in audit.browsers)]:
        sentences.append(
            words.say("audit.in_browser", count=len(names), names=listed(words, names))
        )
    return sentences


def _gaps(words: Words, audit: Audit) -> Iterator[str]:
    yield from _signatures(words, audit)
    unshuffled: defaultdict[str, list[int]] = defaultdict(list)
    for deal in audit.deals:
        for name in deal.unaccepted:
            unshuffled[name].append(deal.hand)
    left_out = ((name, tuple(hands)) for name, hands in unshuffled.items())
    yield from by_hands(words, "audit.did_not_shuffle", left_out)
    for decision in audit.unsigned_decisions[:DECISIONS_TOLD]:
        yield _decision(words, decision)
    if more := len(audit.unsigned_decisions[DECISIONS_TOLD:]):
        yield words.say("audit.more_unsigned", count=more)


def _signatures(words: Words, audit: Audit) -> Iterator[str]:
    people = [player for player in audit.players if player.holder.key and player.hands]
    if whole := [player.holder.name for player in people if not player.unconfirmed]:
        yield words.say("audit.signed_all", count=len(whole), names=listed(words, whole))
    alike: defaultdict[tuple[tuple[int, ...], ...], list[str]] = defaultdict(list)
    for _, holder, hands, unconfirmed in people:
        if unconfirmed:
            signed = tuple(hand for hand in hands if hand not in unconfirmed)
            alike[signed, unconfirmed].append(holder.name)
    for (signed, unconfirmed), names in alike.items():
        who = {"count": len(names), "names": listed(words, names)}
        if signed:
            yield words.say(
                "audit.signed_some",
                **who,
                signed=numbered(words, "hands", signed),
                unsigned=numbered(words, "hands", unconfirmed),
            )
        else:
            yield words.say("audit.signed_none", **who)


def _decision(words: Words, decision: UnsignedDecision) -> str:
    names = listed(words, decision.names)
    return words.say(_DECISIONS[type(decision.record)], hand=decision.hand, names=names)
