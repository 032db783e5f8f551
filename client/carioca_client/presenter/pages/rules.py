"""A table's rules: first what this house has changed, then the hands, then the rest by topic."""

from collections.abc import Iterator, Sequence

from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.pages.house_changes import base_rules, changed_answers, house_changes
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.presenter.seam.pages import (
    Block,
    Bullets,
    CardRow,
    CardRows,
    Item,
    Items,
    Page,
    Paragraph,
    Tone,
    Topic,
)
from carioca_client.words.rules_questions import SettingQuestion
from carioca_client.words.rules_words import (
    contract_words,
    meld_meanings,
    rule_topics,
    rules_in_words,
)
from carioca_client.words.wording import Words, capitalised
from carioca_engine.public import PublicHand
from carioca_engine.rules.house_rules import CHANGED
from carioca_engine.rules.ruleset import Rules

CHANGES_TOLD = 2


def rules_page(words: Words, rules: Rules, players: int | None, names: Sequence[str] = ()) -> Page:
    title = words.say("pages.rules", name=ruleset_title(words, rules.name))
    changes = house_changes(words, rules)
    blocks: list[Block] = []
    if words.front_end.draws_cards:
        if changes:
            answers = tuple(
                Item(it.question, _answer(words, rules, it), tone=Tone.PLAIN) for it in changes
            )
            heading = words.say("pages.house_changes")
            blocks.append(Topic(heading, (Items(answers),), tone=Tone.TIP))
        blocks += _illustrated(words, rules, players, names)
    else:
        lines = rules_in_words(words, rules, players, names)
        if changes:
            key = "pages.starred" if rules.name.endswith(CHANGED) else "pages.based_on"
            told = (_told(words, rules, change) for change in changes)
            lines.insert(0, " ".join([words.say(key, name=base_rules(rules).name), *told]))
        blocks.append(Bullets(tuple(lines)))
    return Page("rules", title, tuple(blocks))


def change_of_rules(words: Words, before: Rules, after: Rules) -> str:
    """What the others at a table are told when its rules change."""
    changes = changed_answers(words, before, after)
    same_variant = before.name.removesuffix(CHANGED) == after.name.removesuffix(CHANGED)
    if same_variant and 0 < len(changes) <= CHANGES_TOLD:
        told = " ".join(_told(words, after, change) for change in changes)
        return words.say("rooms.rule_changed", change=told)
    return words.say("rooms.variant_changed", name=ruleset_title(words, after.name))


def contract_page(words: Words, public: PublicHand) -> Page:
    """What this hand asks for, by example."""
    rows = tuple(_example(words, contract.code) for contract in public.contracts)
    shapes = {shape for contract in public.contracts for shape in contract.shapes}
    blocks = (
        Paragraph(words.say("pages.contract_asks", count=len(rows))),
        CardRows(rows),
        Bullets((*meld_meanings(words, public.rules, shapes), words.say("pages.contract_then"))),
    )
    return Page("contract", words.say("pages.contracts", count=len(rows)), blocks)


def _illustrated(
    words: Words, rules: Rules, players: int | None, names: Sequence[str]
) -> Iterator[Block]:
    order = "drawn" if rules.draw_hands else rules.order
    numbered = enumerate(rules.hands, 1)
    rows = tuple(
        _example(words, code, number if order == "fixed" else None) for number, code in numbered
    )
    topics = rule_topics(words, rules, players, names)
    _, *about_the_order = topics.pop("hands")
    title = words.say(f"pages.hands_{order}", count=rules.hand_count)
    yield Topic(title, (*map(Paragraph, about_the_order), CardRows(rows)))
    for name, sentences in topics.items():
        yield Topic(words.say(f"pages.topic_{name}"), (Bullets(tuple(sentences)),), folded=True)


def _example(words: Words, code: str, number: int | None = None) -> CardRow:
    name = contract_words(words, code)
    return CardRow(capitalised(name), example_melds(code), number=number)


def _told(words: Words, rules: Rules, change: SettingQuestion) -> str:
    return f"{change.question} {_answer(words, rules, change)}."


def _answer(words: Words, rules: Rules, question: SettingQuestion) -> str:
    """A question's answer. The hands are only counted, since the page lists them below."""
    if question.key == "hands":
        return words.say("pages.hand_count", count=len(rules.hands))
    return capitalised(question.answer)
