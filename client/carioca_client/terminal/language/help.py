"""The help on commands: all those on offer, or one at length."""

from collections.abc import Sequence

from carioca_client.presenter.seam.pages import Block, Bullets, Item, Items, Page, Paragraph, Tone
from carioca_client.terminal.language.command import usage
from carioca_client.words.narration import command_word
from carioca_client.words.vocabulary import MOVES
from carioca_client.words.wording import Words
from carioca_engine.rules.ruleset import Rules


def moves_under(rules: Rules) -> list[str]:
    in_use = {"swap": rules.joker_swap, "buy": rules.has_buying, "pass": rules.has_buying}
    return [move for move in MOVES if in_use.get(move, True)]


def help_page(words: Words, commands: Sequence[str], tips: Sequence[str]) -> Page:
    playing = "discard" in commands
    topics = ["turn", "cards", "short"] if playing else ["short"]
    if words.front_end.has_keys:
        topics += ["keys", "picking"] if playing else ["keys"]
    blocks: tuple[Block, ...] = (
        Bullets(tuple(words.say(f"pages.help_{topic}") for topic in topics)),
        Items(tuple(_item(words, command) for command in commands)),
        *(Paragraph(tip, Tone.TIP, apart=not place) for place, tip in enumerate(tips)),
    )
    return Page("help", words.say("pages.help"), blocks)


def command_help_page(words: Words, command: str) -> Page:
    blocks: list[Block] = [Items((_item(words, command),))]
    if command in words.area("manual"):
        texts = words.say(f"manual.{command}").split("\n")
        blocks += [Paragraph(text, apart=not text.startswith(" ")) for text in texts]
    return Page(
        "command", f"{words.say('pages.help')}: {command_word(words, command)}", tuple(blocks)
    )


def _item(words: Words, command: str) -> Item:
    return Item(usage(words, command), words.say(f"about.{command}"))
