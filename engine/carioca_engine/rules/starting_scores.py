"""Starting scores belong to the players of one game, so they move and end with those players."""

from collections.abc import Sequence

from msgspec import structs

from carioca_engine.rules.house_rules import named
from carioca_engine.rules.ruleset import Rules


def with_starting_scores(rules: Rules, scores: Sequence[int]) -> Rules:
    """The rules with a starting score for each seat. An empty list, or all 0, gives them none."""
    kept = tuple(scores) if any(scores) else ()
    # A preset's name gains its star with the scores, and loses it with them.
    return named(structs.replace(rules, starting_scores=kept), rules.name)


def reseated(rules: Rules, before: Sequence[str], after: Sequence[str]) -> Rules:
    """The rules once the seats have changed, given the players' names in seat order.

    Each player keeps their score, and whoever leaves takes theirs away. Scores that were set for
    seats still empty stay in order, for whoever comes next.
    """
    if not rules.starting_scores:
        return rules
    own = {name: rules.starting_score(seat) for seat, name in enumerate(before)}
    unclaimed = iter(rules.starting_scores[len(before) :])
    scores = [own[name] if name in own else next(unclaimed, 0) for name in after]
    return with_starting_scores(rules, [*scores, *unclaimed])
