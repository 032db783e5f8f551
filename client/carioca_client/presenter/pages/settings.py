"""How a table is set, as plain questions with their present answers."""

from collections.abc import Iterator, Sequence

from carioca_client.presenter.pages.hands import hand_choices
from carioca_client.presenter.seam.actions import AllowHints, ChangeSetting, OpenPage, TimeSeat
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Buttons,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    Tone,
    Topic,
)
from carioca_client.words.rules_questions import SettingQuestion
from carioca_client.words.table_options import OPTIONS, clock_note, hints_note
from carioca_client.words.table_settings import (
    LETTERS,
    no_such_question,
    number_of,
    questions_named,
    table_questions,
)
from carioca_client.words.wording import Words
from carioca_protocol.wire.messages import TableInfo

_LONGEST_ROW = 45  # letters of choices that are offered beside their question


def settings_page(
    words: Words, table: TableInfo, in_charge: bool, rules_only: bool = False
) -> Page:
    """The rules that families most often change, the table's options, then all other rules."""
    questions = table_questions(words, table.rules, table.options)
    sections = {
        "common": [each for each in questions if each.common and each.key not in OPTIONS],
        "table": [each for each in questions if each.key in OPTIONS],
        "rare": [each for each in questions if not each.common],
    }
    if rules_only:
        del sections["table"]
    blocks: list[Block] = []
    if in_charge:
        blocks.append(Paragraph(words.say("options.how"), Tone.TIP))
    for name, section in sections.items():
        listed = (_listed(words, section, in_charge),)
        blocks.append(Topic(words.say(f"options.{name}"), listed, folded=name != "common"))
        if name == "table" and in_charge and (exceptions := tuple(_exceptions(words, table))):
            blocks.append(Topic(words.say("options.exceptions"), (Items(exceptions),), folded=True))
    return Page("settings", words.say("pages.settings"), tuple(blocks))


def setting_page(words: Words, table: TableInfo, text: str) -> Page:
    """One question with all its answers, or the several that the text could mean."""
    found = questions_named(words, table.rules, table.options, text)
    if not found:
        raise no_such_question(text)
    if len(found) > 1:
        how = Paragraph(words.say("options.how"), Tone.TIP)
        return Page("settings", words.say("pages.settings"), (how, _listed(words, found, True)))
    question = found[0]
    answers = (
        _answers_to_tap(words, table, question)
        if words.front_end.is_tapped
        else _answers_to_type(words, question)
    )
    return Page("setting", words.say("pages.settings"), tuple(answers))


def _answers_to_tap(words: Words, table: TableInfo, question: SettingQuestion) -> Iterator[Block]:
    yield Heading(question.question)
    if question.key == "hands":
        yield Paragraph(words.say("pages.tap_the_hands", count=len(table.rules.hands)))
        yield hand_choices(words, table.rules)
    else:
        yield Paragraph(words.say("options.now", answer=question.answer))
        yield Buttons(tuple(_choices(question)))
    if typing := tuple(_typing_in(words, question)):
        yield Buttons(typing)


def _answers_to_type(words: Words, question: SettingQuestion) -> Iterator[Block]:
    yield Paragraph(words.say("options.how_to_answer", number=number_of(question)), Tone.TIP)
    yield Heading(question.question)
    yield Paragraph(words.say("options.now", answer=question.answer))
    answers = []
    for letter, offer in zip(LETTERS, _choices(question), strict=False):
        mark, tone = ("✓", Tone.STRONG) if offer.chosen else ("", Tone.PLAIN)
        answers.append(Item(f"{letter}) {offer.label}", mark, (offer,), tone))
    yield Items(tuple(answers))
    if question.other:
        yield Paragraph(words.say("options.other", how=question.other), apart=True)


def _typing_in(words: Words, question: SettingQuestion) -> Iterator[Offer]:
    if question.other:
        blanks = (Blank("value", question.other, longest=400),)
        action = ChangeSetting(question.name)
        label = words.say("offers.other_answer")
        yield Offer("set", label, action, number_of(question), blanks=blanks)


def _listed(words: Words, questions: Sequence[SettingQuestion], in_charge: bool) -> Items:
    items = []
    for question in questions:
        number, offers = number_of(question), _choices(question)
        if sum(len(offer.label) for offer in offers) > _LONGEST_ROW:
            offers = []
        if question.other or not offers:
            label = words.say("offers.other" if offers else "offers.change")
            offers.append(Offer("set", label, OpenPage("setting", number), number))
        title = question.question
        if words.front_end.takes_commands:
            title = f"{number:>2}. {title}"
        items.append(Item(title, question.answer, tuple(offers) if in_charge else ()))
    return Items(tuple(items))


def _choices(question: SettingQuestion) -> list[Offer]:
    return [
        Offer(
            "set",
            choice.label,
            ChangeSetting(question.name, choice.typed),
            f"{number_of(question)} {choice.label}",
            chosen=choice.chosen,
        )
        for choice in question.choices
    ]


def _exceptions(words: Words, table: TableInfo) -> Iterator[Item]:
    """For each of several people, ways to switch the clock and hints for them alone."""
    people = [seat for seat in table.seats if not seat.bot]
    for seat in people if len(people) > 1 else ():
        offers, notes = [], []
        if table.options.turn_clock:
            label = words.say("offers.untime" if seat.timed else "offers.time")
            offers.append(Offer("exempt", label, TimeSeat(seat.name, not seat.timed), seat.name))
            notes.append(clock_note(words, seat.timed))
        if table.options.hints:
            label = words.say("offers.deny_hints" if seat.hints else "offers.allow_hints")
            offers.append(Offer("hints", label, AllowHints(seat.name, not seat.hints), seat.name))
            notes.append(hints_note(words, seat.hints))
        if offers:
            yield Item(seat.name, ", ".join(notes), tuple(offers))
