"""The ways to a scorepad: opening a new one, and the list of those that are unfinished."""

from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.pages import Blank, Block, Heading, Item, Items, Offer
from carioca_client.session.session import Session
from carioca_client.words.share_words import day_words
from carioca_client.words.wording import Words
from carioca_protocol.wire.club_messages import PadSummary


def opening_offer(words: Words, session: Session) -> Offer:
    """On a phone the form begins with the people who are at the player's table."""
    seats = session.table.seats if session.table else ()
    names = [seat.name for seat in seats if not seat.bot] or [session.name]
    value = ", ".join(names) + ", " if words.front_end.is_tapped else ""
    blank = Blank("names", words.say("scorepad.names_blank"), value)
    return offer(words, "scorepad", club_actions.OpenScorepad(), blanks=[blank])


def pad_items(words: Words, session: Session) -> list[Block]:
    items = tuple(_item(words, pad) for pad in session.club.pads)
    return [Heading(words.say("scorepad.unfinished")), Items(items)] if items else []


def _item(words: Words, pad: PadSummary) -> Item:
    note = f"{day_words(words, pad.started)} · {', '.join(pad.players)}"
    ways = (
        offer(
            words,
            way,
            club_actions.VisitScorepad(pad.id.hex(), watch=way == "watch"),
            pad.name,
            note=note,
            primary=way == ("join" if pad.mine else "watch"),
        )
        for way in ("join", "watch")
    )
    return Item(pad.name, note, tuple(ways))
