"""A game as plain text, a turn to a line."""

from collections.abc import Iterator

from carioca_client.presenter.play.hand_order import by_suit
from carioca_client.records.auditing import report
from carioca_client.records.replay.chapter import Chapter
from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes, sees, turn_sentence
from carioca_client.words.narration import listed, sheet_lines
from carioca_client.words.wording import Words, cards_text


def as_text(story: Story, eyes: Eyes) -> str:
    words = story.words
    lines = [
        f"Carioca · {report.game_title(words, story.header)}",
        report.rules_sentence(words, story.header),
        words.say("replay.players", names=listed(words, story.names)),
        story.badge(),
        *report.verdict_sentences(words, story.file),
    ]
    for chapter in story.chapters:
        lines += ["", *_hand(words, chapter, eyes)]
    if story.sheet.has_scores:
        lines += ["", story.scores_title(), *sheet_lines(words, story.sheet, story.names)]
        lines += story.seat_changes()
    if outcome := story.outcome():
        lines += ["", *outcome]
    return "\n".join(lines) + "\n"


def _hand(words: Words, chapter: Chapter, eyes: Eyes) -> Iterator[str]:
    def asides(moves: int) -> Iterator[str]:
        return (f"      {aside.text}" for aside in chapter.asides.get(moves, ()))

    yield from (chapter.title, "-" * len(chapter.title))
    dealt = chapter.playback_at(0)
    for seat, name in enumerate(chapter.names_at(0)):
        if (held := dealt.held(seat)) and sees(eyes, seat):
            cards = cards_text(sorted(held, key=by_suit))
            yield words.say("replay.was_dealt", name=name, cards=cards)
    yield chapter.opening()
    yield from asides(0)
    for turn in chapter.turns():
        yield f"{turn[0].number:4}. {turn_sentence(words, turn, eyes)}"
        yield from asides(turn[-1].number)
    yield from chapter.ending()
