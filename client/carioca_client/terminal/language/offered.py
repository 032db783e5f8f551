"""Whatever a scene offers is a command: its name's word, then its subject, then any blank."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.pages import Offer
from carioca_client.terminal.language.command import Command, Suggestion, choices
from carioca_client.words.narration import listed
from carioca_client.words.vocabulary import which_of
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import folded, quoted

_CHOICES_NAMED = 8


def offered_command(words: Words, offers: Sequence[Offer]) -> Command:
    """The command for the offers of one name."""
    subjects = {offer.subject: offer for offer in nearest_offers(offers) if offer.subject}
    general = next((offer for offer in offers if not offer.subject), None)
    takes_text = general is not None and bool(general.blanks)

    def read(text: str) -> Action:
        if general and not text:
            return _filled(general, "")
        if found := matching(text, list(subjects), exactly=takes_text):
            if len(found) > 1:
                raise which_of(words, found[:_CHOICES_NAMED])
            return subjects[found[0]].action
        for subject, offer in subjects.items():
            if offer.blanks and folded(text).startswith(f"{folded(subject)} "):
                return _filled(offer, text[len(subject) :].strip())
        if general and takes_text:
            return _filled(general, text)
        named = listed(words, list(subjects)[:_CHOICES_NAMED], "story.or")
        raise Refusal("unknown_choice", text=quoted(text), choices=named)

    def arguments(text: str) -> list[Suggestion]:
        return subject_choices(text, list(subjects.values()))

    needs = general is None or (takes_text and not general.blanks[0].value)
    return Command(read, arguments if subjects or takes_text else None, needs)


def nearest_offers(offers: Iterable[Offer]) -> list[Offer]:
    """One for each subject: a page's, before that of the room behind it."""
    first: dict[str, Offer] = {}
    for offer in offers:
        first.setdefault(offer.subject, offer)
    return list(first.values())


def subject_choices(text: str, offers: Sequence[Offer]) -> list[Suggestion]:
    notes = {f"{each.subject} " if each.blanks else each.subject: each.note for each in offers}
    return choices(text, notes)


def matching(text: str, names: Sequence[str], exactly: bool = False) -> list[str]:
    """The name that the text is, or else those that it begins."""
    if text in names:
        return [text]
    whole = [name for name in names if folded(name) == folded(text)]
    if whole or exactly:
        return whole
    return [name for name in names if folded(name).startswith(folded(text))]


def _filled(offer: Offer, text: str) -> Action:
    values = {blank.name: blank.value for blank in offer.blanks}
    parts = text.split(",", len(offer.blanks) - 1)  # commas part the blanks of a form
    values |= {name: it.strip() for name, it in zip(values, parts, strict=False) if it.strip()}
    return structs.replace(offer.action, **values)
