"""Offers and blanks, labelled from the catalogue by their names."""

from collections.abc import Sequence

from carioca_client.presenter.seam.actions import Action, OpenPage, OpenRecord
from carioca_client.presenter.seam.pages import Blank, Offer
from carioca_client.words.wording import Words


def offer(
    words: Words,
    name: str,
    action: Action,
    subject: str = "",
    *,
    note: str = "",
    blanks: Sequence[Blank] = (),
    primary: bool = False,
) -> Offer:
    label = words.say(f"offers.{name}", subject=subject)
    return Offer(name, label, action, subject, note, blanks=tuple(blanks), primary=primary)


def page_offer(words: Words, name: str) -> Offer:
    return offer(words, name, OpenPage(name))


def record_offers(words: Words, game: str) -> tuple[Offer, ...]:
    """The ways to look at a finished game whose log the player has."""
    offers = [
        offer(words, "replay", OpenRecord(game, "replay")),
        offer(words, "review", OpenRecord(game, "review")),
    ]
    if words.front_end.can_download:
        offers.append(offer(words, "log", OpenRecord(game, "log")))
    return tuple(offers)
