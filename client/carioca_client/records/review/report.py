"""A player's review as sentences, and as JSON."""

from carioca_client.records.review.game_review import Mistake, PlayerReview
from carioca_client.words.narration import level_word, listed
from carioca_client.words.review_words import assessment_words, total_cost_words
from carioca_client.words.wording import Words
from carioca_engine.cards import NAMES
from carioca_engine.rules.ruleset import Rules


def player_title(words: Words, review: PlayerReview) -> str:
    """A bot that took over a seat keeps its player's name, so a bot is always called one."""
    if review.holder.bot is None:
        return review.name
    return words.say("review.bot", name=review.name, level=level_word(words, review.holder.bot))


def summary_sentence(words: Words, review: PlayerReview, rules: Rules) -> str:
    certain = sum(mistake.assessment.certain for mistake in review.mistakes)
    counts = {"certain_count": certain, "judgement_count": len(review.mistakes) - certain}
    found = [words.say(f"review.{key}", count=count) for key, count in counts.items() if count]
    sentences = []
    if found:
        cost = total_cost_words(words, review.total_cost, rules)
        found_words = listed(words, found)
        sentences.append(
            words.say("review.summary", count=review.decisions, found=found_words, cost=cost)
        )
    elif review.decisions:
        sentences.append(words.say("review.faultless", count=review.decisions))
        sentences.append(words.say("review.judges_limits"))
    if review.stand_in_moves:
        sentences.append(words.say("review.stand_in_moves", count=review.stand_in_moves))
    return " ".join(sentences) or words.say("review.no_moves")


def review_fields(words: Words, review: PlayerReview, rules: Rules) -> dict[str, object]:
    """docs/review.md lists these keys."""
    deals = review.deals
    return {
        "name": review.name,
        "seat": review.seat + 1,
        "bot": review.holder.bot,
        "unit": rules.scoring,
        "total_cost": round(review.total_cost, 3),
        "moves": review.decisions,
        "stand_in_moves": review.stand_in_moves,
        "deals": deals and {key: round(it, 2) for key, it in deals._asdict().items()},
        "mistakes": [_mistake_fields(words, mistake, rules) for mistake in review.mistakes],
    }


def _mistake_fields(words: Words, mistake: Mistake, rules: Rules) -> dict[str, object]:
    assessment = mistake.assessment
    worded = assessment_words(words, assessment, rules)
    return {
        "hand": mistake.hand,
        "move": mistake.move,
        "kind": assessment.fault,
        "certain": assessment.certain,
        "cost": round(assessment.cost, 3),
        "held": [NAMES[card] for card in assessment.situation.held],
        "played": worded.played,
        "better": worded.better,
        "why": worded.why,
    }
