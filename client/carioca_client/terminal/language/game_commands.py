"""The commands about a game that read more than an offer's subject."""

from functools import partial

from carioca_client.presenter.play.hand_order import ORDERS
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.scene import Scene
from carioca_client.presenter.seam.table import ShownHand
from carioca_client.terminal.language.command import Command, choices, free_text, usage
from carioca_client.terminal.language.creator_commands import seat_named
from carioca_client.terminal.language.offered import subject_choices
from carioca_client.words.typed_cards import read_typed_cards
from carioca_client.words.vocabulary import meant
from carioca_client.words.wording import Words
from carioca_engine.cards import without
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare


def game_commands(words: Words, scene: Scene, position: Position) -> dict[str, Command]:
    commands = {}
    if hand := scene.hand:
        sorts = partial(subject_choices, offers=hand.sorts)
        commands["sort"] = Command(partial(_sort, words, hand), sorts)
        commands["move"] = Command(partial(_move, words, hand), free_text, needs_arguments=True)
    if sheet := position.sheet:
        hands = {
            str(position.hands_before + number + 1): "" for number in range(len(sheet.results))
        }
        summary = partial(actions.OpenPage, "summary")
        commands["summary"] = Command(summary, lambda text: choices(text, hands))
    if proposals := [offer for offer in scene.menu if offer.name == "propose"]:
        motions = partial(subject_choices, offers=proposals)
        commands["propose"] = Command(
            partial(_propose, words, position), motions, needs_arguments=True
        )
    if ballots := [offer for offer in scene.steps if offer.name == "vote"]:
        yes, no = (offer.action for offer in ballots)
        commands["vote"] = Command(
            lambda text: yes if meant(words, text, ("yes", "no")) == "yes" else no,
            partial(subject_choices, offers=ballots),
            needs_arguments=True,
        )
    return commands


def _sort(words: Words, hand: ShownHand, text: str) -> actions.Action:
    if not text:
        return actions.SortHand()
    for offer in hand.sorts:
        if bare(text) in (bare(offer.subject), bare(offer.label)):
            return offer.action
    chosen = meant(words, text, ORDERS)
    return actions.SortHand(next(order for order in ORDERS if order == chosen))


def _move(words: Words, hand: ShownHand, text: str) -> actions.ArrangeHand:
    named, _, place = text.rpartition(" ")
    if not (named and place.isdecimal()):
        raise Refusal("more_needed", usage=usage(words, "move"))
    cards = read_typed_cards(words, named, hand.cards)
    order = without(hand.cards, cards)
    to = min(max(0, int(place) - 1), len(order))
    return actions.ArrangeHand((*order[:to], *cards, *order[to:]))


def _propose(words: Words, position: Position, text: str) -> actions.ProposeMotion:
    word, _, names = text.partition(" ")
    motion = meant(words, word, ("end_hand", "end_game", "pass_seat"))
    if motion != "pass_seat":
        return actions.ProposeMotion("end_hand" if motion == "end_hand" else "end_game")
    if not position.spectators:
        raise Refusal("nobody_to_seat")
    seat, _, newcomer = names.partition(",") if "," in names else names.rpartition(" ")
    if not seat:
        raise Refusal("more_needed", usage=usage(words, "propose"))
    return actions.ProposeMotion(
        "pass_seat",
        seat_named(words, seat.strip(), position.names),
        seat_named(words, newcomer.strip(), position.spectators),
    )
