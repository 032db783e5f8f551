"""The pages that a player calls up: a hand's summary, the scores, the discards and the melds."""

from collections.abc import Sequence

from carioca_client.narration import (
    leftover_parts,
    result_headline,
    sheet_lines,
    winners_sentence,
)
from carioca_client.rules_words import contract_words
from carioca_client.screen.lines import (
    Line,
    card_fragment,
    coloured,
    flowed,
    paragraphs,
    wrapped,
)
from carioca_client.screen.players import meld_line
from carioca_client.wording import cards_text, say
from carioca_engine.cards import Card
from carioca_engine.moves import Buy, Discard, Take
from carioca_engine.public import PublicHand
from carioca_engine.sheet import ScoreSheet


def summary_lines(
    sheet: ScoreSheet, names: Sequence[str], me: int | None, width: int
) -> list[Line]:
    """The last hand on the sheet: how it ended, and what each player was left with."""
    result, rules = sheet.results[-1], sheet.rules
    lines = paragraphs([result_headline(result, names, me)], width, "class:good")
    if rules.order == "free" and result.contract:
        crossed = say("pages.crossed_off", contract=contract_words(result.contract))
        lines += paragraphs([crossed], width)
    lines.append([])
    longest = max(map(len, names))
    totals = [
        say(f"pages.total_{rules.scoring}", score=score, total=total)
        for score, total in zip(result.scores, sheet.totals, strict=True)
    ]
    for seat, name in enumerate(names):
        cards, points = leftover_parts(result, rules, seat)
        start = f"{name.ljust(longest)} {totals[seat].ljust(max(map(len, totals)))}   "
        first = [("bold" if seat == me else "", start), *coloured(cards)]
        if len(start + cards + points) + 3 <= width or not points:
            lines += wrapped([*first, ("class:faint", f"   {points}".rstrip())], width, len(start))
        else:
            lines += wrapped(first, width, len(start))
            lines += wrapped(
                [("", " " * (longest + 2)), ("class:faint", points)], width, longest + 2
            )
    return lines


def score_lines(
    sheet: ScoreSheet, names: Sequence[str], me: int | None, width: int, over: bool = False
) -> list[Line]:
    """The score sheet, under the winner's name if the game is `over`."""
    total = say(f"story.total_{sheet.rules.scoring}")
    rows: list[Line] = [
        [("bold" if row.startswith((say("story.hand"), total)) else "", row)]
        for row in sheet_lines(sheet, names, width)
    ]
    top = winners_sentence(sheet, names, me) if over else say(f"pages.goal_{sheet.rules.scoring}")
    return [*paragraphs([top], width, "class:good" * over), [], *rows]


def discard_lines(public: PublicHand, names: Sequence[str], width: int) -> list[Line]:
    """The pile from the top down, then what each player has thrown and picked up."""
    lines = paragraphs([say("pages.pile", count=len(public.discards))], width, "bold")
    lines += flowed(([card_fragment(card)] for card in reversed(public.discards)), width, gap=1)
    for seat, name in enumerate(names):
        thrown: list[Card] = []
        taken: list[Card] = []
        for mover, move, offered in public.history:
            if mover == seat and isinstance(move, Discard):
                thrown.append(move.card)
            elif mover == seat and isinstance(move, Take | Buy) and offered is not None:
                taken.append(offered)
        parts = {"pages.threw": thrown, "pages.picked_up": taken}
        told = [say(key, name=name, cards=cards_text(it)) for key, it in parts.items() if it]
        lines += [[]] * (seat == 0) + paragraphs(told, width, indent=4)
    return lines


def piles_sentence(public: PublicHand, names: Sequence[str]) -> str:
    counts = (f"{name} {count}" for name, count in zip(names, public.counts, strict=True))
    top = cards_text(public.discards[-1:]) or "-"
    return say("talk.piles", card=top, stock=public.stock, counts=", ".join(counts))


def meld_lines(public: PublicHand, names: Sequence[str], width: int) -> list[Line]:
    """Every meld in full, and the contracts that can be laid down."""
    lines: list[Line] = []
    for seat in public.down:
        melds = [meld_line(i, meld) for i, meld in enumerate(public.melds) if meld.owner == seat]
        lines += flowed([[("bold", f"{names[seat]}:")], *melds], width)
    lines = lines or paragraphs([say("pages.nobody_down")], width)
    contracts = (f"{each.code}: {contract_words(each)}" for each in public.contracts)
    heading = say("pages.contracts", count=len(public.contracts))
    lines += paragraphs([piles_sentence(public, names)], width)
    return [*lines, [], [("bold", heading)], *paragraphs(contracts, width)]
