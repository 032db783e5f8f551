"""The rulesets to choose among, each in a line."""

from collections.abc import Callable

from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.pages import Blank, Buttons, Item, Items, Offer, Page
from carioca_client.words.rules_words import about_ruleset
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import CHANGED
from carioca_protocol.wire.names import printable


def ruleset_title(words: Words, name: str) -> str:
    """What the rules of that name are called. Where names are typed, it is the name itself."""
    if words.front_end.takes_commands:
        return printable(name)
    plain = name.removesuffix(CHANGED)
    has_a_title = f"title_{plain}" in words.area("rulesets")
    title = words.say(f"rulesets.title_{plain}") if has_a_title else printable(plain)
    return title if name == plain else words.say("rulesets.with_changes", title=title)


def rulesets_page(
    words: Words, shelf: RulesShelf, choosing: Callable[[str], Action], present: str = ""
) -> Page:
    choices = tuple(
        Offer(
            "rules",
            ruleset_title(words, name),
            choosing(name),
            name,
            about_ruleset(words, name, shelf.usual),
            chosen=name == present,
        )
        for name in shelf.names()
    )
    items = Items(tuple(Item(choice.label, choice.note, (choice,)) for choice in choices))
    block = Buttons(choices) if words.front_end.is_tapped else items
    return Page("rulesets", words.say("pages.rulesets"), (block,))


def rules_blank(words: Words, shelf: RulesShelf) -> Blank:
    names = shelf.names()
    titles = tuple((name, ruleset_title(words, name)) for name in names)
    notes = tuple(about_ruleset(words, name, shelf.usual) for name in names)
    return Blank("rules", words.say("offers.rules_blank"), shelf.usual, titles, notes=notes)
