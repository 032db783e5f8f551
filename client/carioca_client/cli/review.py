"""`carioca review`: the moves that cost each player most, and how good their deals were."""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping

from carioca_client.cli.printing import as_argument, fitted, print_fitted
from carioca_client.cli.recent_games import choose_log, recent_logs
from carioca_client.records.auditing.files import AuditedFile, audit_file, named_logs
from carioca_client.records.auditing.report import (
    game_title,
    not_a_game,
    verdict_sentences,
    warnings,
)
from carioca_client.records.review.game_review import (
    Mistake,
    PlayerReview,
    review_game,
    reviewed_hands,
)
from carioca_client.records.review.report import player_title, review_fields, summary_sentence
from carioca_client.words.narration import hand_title, listed
from carioca_client.words.review_words import assessment_words, deals_sentence, situation_lines
from carioca_client.words.wording import Words
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_engine.spelling import bare, quoted
from carioca_protocol.log.audit import Verdict
from carioca_protocol.system.workers import usable_cores


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", nargs="?", metavar=words.say("audit.log"), help=words.say("review.help_log"))
    add("--seat", metavar=words.say("replay.name"), help=words.say("review.help_seat"))
    add("--json", action="store_true", help=words.say("review.help_json"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    file = _audited(words, arguments.log, may_ask=not arguments.json)
    header = file.audit.header
    assert header
    hands = {it.number + 1: it.public for it in reviewed_hands(file.audit) if it.public}
    if file.audit.finding or warnings(words, file):
        print_fitted(" ".join(verdict_sentences(words, file)), sys.stderr)
    if not hands:
        raise Refusal("nothing_to_review")
    if file.audit.finding:
        print_fitted(words.say("review.hands_reviewed", count=len(hands)), sys.stderr)
    reviews = review_game(file.audit, cores=usable_cores())
    if arguments.seat is not None:
        reviews = _of_player(words, reviews, arguments.seat)
    if arguments.json:
        lines = [json.dumps(review_fields(words, review, header.rules)) for review in reviews]
    else:
        lines = [game_title(words, header), fitted(words.say("review.how_it_judges"))]
        lines += _in_words(words, reviews, header.rules, hands)
        lines.append(fitted(words.say("review.see_replay", path=as_argument(file.path))))
    print("\n".join(lines))
    return 1 if file.audit.verdict is Verdict.INVALID else 0


def _audited(words: Words, typed: str | None, may_ask: bool) -> AuditedFile:
    if typed is not None:
        paths = named_logs([typed])
    else:
        paths = [choose_log(words)] if may_ask else recent_logs(words)[:1]
    if len(paths) > 1:
        raise Refusal("review_one_log")
    file = audit_file(paths[0])
    if not file.audit.referee:
        raise not_a_game(words, file)
    return file


def _of_player(words: Words, reviews: list[PlayerReview], typed: str) -> list[PlayerReview]:
    """The review of the player of that name, or else of all who held the seat of that number."""
    found = [review for review in reviews if bare(review.name) == bare(typed)]
    found = found or [review for review in reviews if str(review.seat + 1) == bare(typed)]
    if not found:
        names = listed(words, dict.fromkeys(review.name for review in reviews))
        raise Refusal("no_such_player", text=quoted(typed), players=names)
    return found


def _in_words(
    words: Words, reviews: list[PlayerReview], rules: Rules, hands: Mapping[int, PublicHand]
) -> Iterator[str]:
    """Beside people, bots get only their totals, and come first so that people stay on screen."""
    only_bots = all(review.is_bot for review in reviews)
    for review in sorted(reviews, key=lambda review: not review.is_bot):
        yield from ("", player_title(words, review))
        yield fitted(deals_sentence(words, review.deals), "  ")
        yield fitted(summary_sentence(words, review, rules), "  ")
        if review.is_bot and not only_bots:
            continue
        for certain, heading in ((True, "certain_heading"), (False, "judgement_heading")):
            if mistakes := [it for it in review.worst if it.assessment.certain == certain]:
                yield from ("", fitted(words.say(f"review.{heading}"), "  "))
            for mistake in mistakes:
                yield from _mistake_lines(words, mistake, hands[mistake.hand])
    yield ""


def _mistake_lines(words: Words, mistake: Mistake, hand: PublicHand) -> Iterator[str]:
    worded = assessment_words(words, mistake.assessment, hand.rules)
    title = hand_title(words, hand)
    yield fitted(
        words.say("review.place", hand=title, move=mistake.move, label=worded.label), "  - "
    )
    for line in (
        *situation_lines(words, mistake.assessment, hand.contracts),
        f"{worded.played} {worded.better}",
        f"{worded.why} {worded.cost}",
    ):
        yield fitted(line, "    ")
