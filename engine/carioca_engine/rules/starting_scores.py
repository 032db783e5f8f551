"""Starting scores belong to the players of one game, so they move and end with those players."""

from collections.abc import Hashable, Sequence

from msgspec import structs

from carioca_engine.rules.house_rules import named
from carioca_engine.rules.ruleset import Rules


def with_starting_scores(rules: Rules, scores: Sequence[int]) -> Rules:
    """The rules with a starting score for each seat. An empty list, or all 0, gives them none."""
    kept = tuple(scores) if any(scores) else ()
    # A preset's name gains its star with the scores, and loses it with them.
    return named(structs.replace(rules, starting_scores=kept), rules.name)


def reseated(rules: Rules, before: Sequence[Hashable], after: Sequence[Hashable]) -> Rules:
    """The rules once the seats have changed, given who had them and who has them now.

    Each player keeps their score, and whoever leaves takes theirs away. A score that was set for
    an empty seat stays with that seat, so someone who leaves and comes back does not take it.
    """
    if not rules.starting_scores:
        return rules
    own = {player: rules.starting_score(seat) for seat, player in enumerate(before)}
    unclaimed = {seat: it for seat, it in enumerate(rules.starting_scores) if seat >= len(before)}
    scores = [own.get(player, unclaimed.get(seat, 0)) for seat, player in enumerate(after)]
    empty_seats = range(len(after), max(unclaimed, default=-1) + 1)
    return with_starting_scores(rules, [*scores, *(unclaimed.get(it, 0) for it in empty_seats)])
