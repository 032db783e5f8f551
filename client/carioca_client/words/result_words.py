"""A finished game's result in words, alike on the end screen, in past games and in the replay."""

from collections.abc import Sequence

from carioca_client.words.narration import listed
from carioca_client.words.wording import Words
from carioca_protocol.standings.results import GameResult
from carioca_protocol.wire.standings import Placing, WhyNotCounted


def winners_sentence(words: Words, result: GameResult, me: int | None = None) -> str:
    """`me` is the seat whose result is the reader's."""
    winners = result.winners
    if result.continued:
        return words.say("standings.not_counted_continued")
    if not winners:
        return words.say("standings.nobody_won" if result.contracts else "story.no_hand_finished")
    if [share.seat for share in winners] == [me]:
        return words.say("story.you_won")
    names = listed(words, (share.name for share in winners))
    return words.say("story.won", count=len(winners), names=names)


def seat_labels(result: GameResult) -> list[str]:
    """Whose each seat's result is, and then whoever had the seat last."""
    return [" / ".join((share.name, *share.successors[-1:])) for share in result.shares]


def seat_notes(words: Words, result: GameResult) -> list[str]:
    """Why a seat's result is not simply that of whoever sat there at the end."""
    notes = []
    for share in result.shares if result.is_decided else ():
        if share.retired:
            notes.append(words.say("ranking.retired", name=share.name))
        if share.successors:
            who = {"count": len(share.successors), "names": listed(words, share.successors)}
            notes.append(words.say("ranking.took_the_seat", name=share.name, **who))
    return notes


def not_counted_sentence(words: Words, why: WhyNotCounted) -> str:
    return words.say(f"standings.not_counted_{why}")


def who_won(words: Words, placings: Sequence[Placing]) -> str:
    if winners := [placing.name for placing in placings if placing.won]:
        return words.say("standings.won", count=len(winners), names=listed(words, winners))
    return words.say("standings.nobody_won")


def placing_label(placing: Placing) -> str:
    return f"{placing.name} / {placing.successor}" if placing.successor else placing.name


def final_score(words: Words, placing: Placing) -> str:
    return words.say("standings.retired") if placing.total is None else str(placing.total)
