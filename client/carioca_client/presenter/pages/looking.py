"""The pages that only show something. They need no server, and work wherever they make sense."""

from collections.abc import Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.pages import sheets
from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.pages.rules import contract_page, rules_page
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.pages import (
    Block,
    Buttons,
    CardRow,
    CardRows,
    Page,
    Paragraph,
    Tone,
    Topic,
)
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.sheet import ScoreSheet

_HELP_TOPICS = ("turn", "contract", "tapping", "scoring")


def page_names(words: Words, position: Position) -> list[str]:
    """The pages that can be asked for in this position."""
    names = ["help"]
    if position.public:
        names += ["melds", "discards"] if position.look_back else ["melds"]
    if position.sheet:
        # Someone who types "summary" too soon is told why there is none.
        has_summary = position.sheet.results or words.front_end.takes_commands
        names += ["scores", "summary"] if has_summary else ["scores"]
    if position.rules:
        names += ["rules", "history"]
    return names


def looking_page(dialogue: Dialogue, position: Position, action: OpenPage) -> Page:
    words, names, sheet, public = dialogue.words, position.names, position.sheet, position.public
    match action.name:
        case "help":
            is_a_scorepad = position.rules is not None and not (position.game or public)
            return help_page(words, on_screen=not is_a_scorepad)
        case "contract" if public:
            return contract_page(words, public)
        case "melds" if public:
            return sheets.melds_page(words, public, names)
        case "discards" if public and position.look_back:
            return sheets.discards_page(words, public, names)
        case "scores" if sheet:
            return sheets.scores_page(
                words, sheet, *position.holders_of_totals(), position.hands_before
            )
        case "summary" if sheet:
            return _chosen_summary(words, sheet, position, action.subject)
        case "rules" if position.rules:
            return rules_page(words, position.rules, len(names) if sheet else None, names)
        case "history" if position.rules:
            return _history_page(dialogue)
    raise Refusal("not_on_offer")


def help_page(words: Words, on_screen: bool) -> Page:
    """How the game goes and, if its cards are `on_screen`, how they are played there."""
    examples = tuple(
        CardRow(words.say(f"pages.help_{meld}"), example_melds(code))
        for meld, code in (("trio", "T"), ("run", "E"))
    )
    blocks: list[Block] = []
    for topic in (it for it in _HELP_TOPICS if on_screen or it != "tapping"):
        text = Paragraph(words.say(f"pages.help_{topic}"))
        shown = (text, CardRows(examples)) if topic == "contract" else (text,)
        blocks.append(Topic(words.say(f"pages.help_title_{topic}"), shown))
    return Page("help", words.say("pages.help"), tuple(blocks))


def text_page(name: str, title: str, texts: Sequence[str], tone: Tone = Tone.PLAIN) -> Page:
    return Page(name, title, tuple(Paragraph(text, tone, apart=True) for text in texts))


def _chosen_summary(words: Words, sheet: ScoreSheet, position: Position, chosen: str) -> Page:
    played, before = len(sheet.results), position.hands_before
    numbers = [str(before + number) for number in range(1, played + 1)]
    if not played or (chosen and chosen not in numbers):
        raise Refusal(
            "no_such_hand" if played else "no_hand_yet", first=before + 1, last=before + played
        )
    so_far = ScoreSheet(
        sheet.rules, sheet.players, sheet.results[: int(chosen or numbers[-1]) - before]
    )
    page = sheets.summary_page(words, so_far, *position.holders_in(len(so_far.results)), before)
    if played == 1 or words.front_end.takes_commands:
        return page
    others = tuple(offer(words, "summary_of", OpenPage("summary", n), n) for n in numbers)
    return Page(page.name, page.title, (*page.blocks, Buttons(others)))


def _history_page(dialogue: Dialogue) -> Page:
    words = dialogue.words
    news = reversed(dialogue.news) if words.front_end.redraws else dialogue.news
    blocks = tuple(Paragraph(remark.text, remark.tone) for remark in news)
    return Page("history", words.say("pages.history"), blocks)
