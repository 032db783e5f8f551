"""A game as one web page that needs nothing else.

All but the step-through reads without scripts, as a phone's preview of an attachment has none.
"""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from carioca_client.records.auditing import report
from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.html.page import HtmlPage, compile_templates, render
from carioca_client.records.html.scripts import joined_modules
from carioca_client.records.replay.frames import hand_data, score_text
from carioca_client.records.replay.mistakes import Retry, StoryReview, worst_mistakes
from carioca_client.records.replay.review_panel import player_panel
from carioca_client.records.replay.score_panel import score_panel
from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes, turn_sentence
from carioca_client.words.wording import Words
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.log.records import LOG_SUFFIX

_OWN = Path(__file__).with_name("page")
_DRAWING = Path(__file__).parents[2] / "drawing"  # the live page's cards and table
_STYLES = (
    *(_DRAWING / f"{it}.css" for it in ("cards", "seat", "table")),
    *(_OWN / f"{it}.css" for it in ("page", "scores", "stepper", "review", "print")),
)


class _VerdictPanel(NamedTuple):
    look: str
    in_brief: list[str]  # for the first screen
    sentences: list[str]
    report: list[report.Section]


def page_of_log(log: bytes, words: Words, viewer_name: str | None = None) -> HtmlPage:
    """It depends on nothing that is stored on this computer. Refuses a log that holds no game."""
    audit = audit_log(log)
    file = AuditedFile(Path(f"carioca{LOG_SUFFIX}"), audit)
    story = Story(words, file)
    return as_page(story, None, StoryReview(story), story.seats_by_name().get(viewer_name or ""))


def as_page(
    story: Story, eyes: Eyes, review: StoryReview | None, reader: int | None = None
) -> HtmlPage:
    """The review of the `reader`'s seat, or else that of `eyes`, comes first and unfolded."""
    words = story.words
    reader = eyes if reader is None else reader
    # What needs no review comes first, since other cores may still be at work on that.
    compile_templates("replay/page/")
    script = joined_modules(_OWN / "main.js") if story.chapters else ""
    hands = [hand_data(words, chapter) for chapter in story.chapters]
    players = review.players_for_page(eyes, reader) if review else []
    mistakes = worst_mistakes(players)
    retries = list(map(review.retry, mistakes)) if review else []
    return render(
        "replay/page/page.html",
        words,
        styles=_STYLES,
        script=script,
        story=story,
        title=report.game_title(words, story.header),
        rules=report.rules_sentence(words, story.header),
        outcome=story.outcome(),
        verdict=_verdict_panel(story),
        scores=score_panel(story) if story.sheet.has_scores else None,
        score_text=partial(score_text, words, story.sheet),
        reviews=[player_panel(story, player) for player in players],
        reader=reader,
        mistakes=mistakes,
        tell=partial(turn_sentence, words, eyes=eyes),
        game=_script_data(story, eyes, hands, retries) if story.chapters else None,
    )


def _verdict_panel(story: Story) -> _VerdictPanel:
    words, audit = story.words, story.audit
    sentences = report.verdict_sentences(words, story.file)
    if audit.verdict is Verdict.INVALID:
        look = "failed"
    else:
        look = "sound" if story.is_beyond_doubt else "doubtful"
    return _VerdictPanel(
        look=look,
        # Of a valid log, the first sentence says no more than the badge.
        in_brief=sentences if audit.finding else sentences[1:],
        sentences=sentences,
        report=report.proof_sections(words, audit, None),
    )


def _script_data(
    story: Story, eyes: Eyes, hands: list[dict[str, object]], retries: list[Retry]
) -> Markup:
    game = {
        "eyes": eyes,
        "wild": sorted(story.sheet.rules.wild_cards),
        "hands": hands,
        "retries": [
            retry._asdict() | {"choices": [choice._asdict() for choice in retry.choices]}
            for retry in retries
        ],
        "words": story.words.area("drawn"),
    }
    text = json.dumps(game, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))  # nothing else can end a script element
