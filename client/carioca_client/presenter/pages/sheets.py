"""The pages about a game: a hand's summary, the scores, the discards and the melds."""

from collections.abc import Sequence

from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.play.hand_order import by_rank
from carioca_client.presenter.seam.pages import (
    Block,
    CardRow,
    CardRows,
    Grid,
    GridRow,
    Heading,
    Item,
    Items,
    Page,
    Paragraph,
    Tone,
)
from carioca_client.words.narration import leftover_parts, result_headline
from carioca_client.words.ranking import Rank, ranking
from carioca_client.words.result_words import seat_notes, winners_sentence
from carioca_client.words.rules_words import contract_words
from carioca_client.words.sheet_columns import SheetLine, sheet_rows
from carioca_client.words.wording import Words, cards_text
from carioca_engine.cards import Card
from carioca_engine.moves import Buy, Discard, Take
from carioca_engine.public import PublicHand
from carioca_engine.sheet import ScoreSheet
from carioca_protocol.standings.results import GameResult


def summary_page(
    words: Words, sheet: ScoreSheet, names: Sequence[str], me: int | None, hands_before: int = 0
) -> Page:
    """The last hand on the sheet: how it ended, and what each player was left with."""
    result, rules = sheet.results[-1], sheet.rules
    blocks: list[Block] = [Paragraph(result_headline(words, result, names, me), Tone.GOOD)]
    if rules.order == "free" and result.contract:
        contract = contract_words(words, result.contract)
        blocks.append(Paragraph(words.say("pages.crossed_off", contract=contract)))
    rows = []
    for seat, name in enumerate(names):
        score, total = result.scores[seat], sheet.totals[seat]
        detail = words.say(f"pages.total_{rules.scoring}", score=score, total=total, count=total)
        cards = tuple(sorted(result.leftovers[seat], key=by_rank))
        described, points = leftover_parts(words, result, rules, seat)
        note = points if cards else "   ".join(filter(None, (described, points)))
        rows.append(CardRow(name, (cards,) if cards else (), detail, note, strong=seat == me))
    blocks.append(CardRows(tuple(rows)))
    if sheet.finished and hands_before + rules.hand_count > 1:
        blocks.append(Paragraph(words.say("pages.last_hand"), apart=True))
    elif not sheet.finished and rules.order == "fixed":
        contract = contract_words(words, sheet.open_contracts()[0])
        blocks.append(Paragraph(words.say("pages.next_hand", contract=contract), apart=True))
    title = words.say("pages.summary", number=hands_before + len(sheet.results))
    return Page("summary", title, tuple(blocks))


def scores_page(
    words: Words,
    sheet: ScoreSheet,
    names: Sequence[str],
    me: int | None,
    result: GameResult | None = None,
    hands_before: int = 0,
) -> Page:
    """The standings and then the score sheet. With a `result`, they go under the winner's name."""
    top = Paragraph(words.say(f"pages.goal_{sheet.rules.scoring}"))
    retired = result.retired if result else ()
    ranks = ranking(words, sheet, names, retired) if sheet.has_scores else []
    notes = []
    if result:
        top = Paragraph(winners_sentence(words, result, me), Tone.GOOD)
        notes = [rank.tie_break for rank in ranks if rank.tie_break] + seat_notes(words, result)
    blocks: tuple[Block, ...] = (
        top,
        *([places_block(words, ranks, me)] if ranks else []),
        *(Paragraph(note, Tone.FAINT) for note in notes),
        sheet_grid(sheet_rows(words, sheet, names, hands_before)),
    )
    name = "game_over" if result else "scores"
    return Page(name, words.say(f"pages.{name}"), blocks)


def places_block(words: Words, ranks: Sequence[Rank], me: int | None) -> Items:
    places = (
        Item(
            rank.name,
            words.say("standings.retired") if rank.retired else str(rank.total),
            tone=Tone.STRONG if rank.seat == me else Tone.PLAIN,
            number=rank.place,
        )
        for rank in ranks
    )
    return Items(tuple(places), brief=True)


def sheet_grid(lines: Sequence[SheetLine]) -> Grid:
    """The first line has the names, and the last the totals."""
    header, *rows = (
        GridRow(**line._asdict(), strong=line is lines[0] or line is lines[-1]) for line in lines
    )
    return Grid(header, tuple(rows))


def discards_page(words: Words, public: PublicHand, names: Sequence[str]) -> Page:
    """The pile from the top down, then what each player has thrown and picked up."""
    rows = []
    for seat, name in enumerate(names):
        thrown: list[Card] = []
        taken: list[Card] = []
        for mover, move, offered in public.history:
            if mover == seat and isinstance(move, Discard):
                thrown.append(move.card)
            elif mover == seat and isinstance(move, Take | Buy) and offered is not None:
                taken.append(offered)
        if thrown:
            rows.append(CardRow(words.say("pages.threw", name=name), (tuple(thrown),)))
        if taken:
            rows.append(CardRow(words.say("pages.picked_up", name=name), (tuple(taken),)))
    pile = tuple(reversed(public.discards))
    blocks = (
        Heading(words.say("pages.pile", count=len(public.discards))),
        CardRows((CardRow("", (pile,)),) if pile else ()),
        CardRows(tuple(rows)),
    )
    return Page("discards", words.say("pages.discards"), blocks)


def melds_page(words: Words, public: PublicHand, names: Sequence[str]) -> Page:
    """Every meld in full, and the contracts that can be laid down."""
    rows = []
    for seat in public.down:
        own = {n: meld.cards for n, meld in enumerate(public.melds, 1) if meld.owner == seat}
        captions = () if words.front_end.draws_cards else tuple(f"{number}:" for number in own)
        rows.append(CardRow(f"{names[seat]}:", tuple(own.values()), captions=captions))
    blocks = (
        CardRows(tuple(rows)) if rows else Paragraph(words.say("pages.nobody_down")),
        Paragraph(piles_sentence(words, public, names)),
        Heading(words.say("pages.contracts", count=len(public.contracts))),
        *contract_blocks(words, [contract.code for contract in public.contracts]),
    )
    return Page("melds", words.say("pages.melds"), blocks)


def contract_blocks(words: Words, codes: Sequence[str]) -> list[Block]:
    """With example cards where they are drawn, and otherwise with the codes that can be typed."""
    if words.front_end.draws_cards:
        return [
            CardRows(tuple(CardRow(contract_words(words, it), example_melds(it)) for it in codes))
        ]
    return [Paragraph(f"{code}: {contract_words(words, code)}") for code in codes]


def piles_sentence(words: Words, public: PublicHand, names: Sequence[str]) -> str:
    counts = (f"{name} ({count})" for name, count in zip(names, public.counts, strict=True))
    top = cards_text(public.discards[-1:]) or "-"
    return words.say("talk.piles", card=top, stock=public.stock, counts=", ".join(counts))
