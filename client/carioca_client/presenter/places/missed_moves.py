"""Telling a player who is back what a stand-in did with their cards."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.pages import Block, Bullets, Heading, Page, Paragraph, Tone
from carioca_client.session.game import Game
from carioca_client.session.session import Session
from carioca_client.words.narration import hand_title, steps_sentence
from carioca_client.words.wording import Words
from carioca_engine.moves import Discard, Pass
from carioca_engine.public import PublicHand, Step

MOVES_LISTED = 24


class _MadeByStandIn(NamedTuple):
    hand: PublicHand
    turn: int  # moves of one turn share this, and no others do
    step: Step


def mark_as_seen(session: Session) -> int:
    """Returns how many of the stand-in's moves the player had not seen until now."""
    stay = session.where.stay
    if stay is None or stay.game is None or session.asleep:
        return 0
    made, seen = len(list(_stand_in_moves(stay.game))), stay.reminders.kept.moves_seen
    stay.reminders.keep(moves_seen=made)
    return max(0, made - seen)


def tell_missed_moves(dialogue: Dialogue, session: Session, position: Position) -> None:
    """List the moves on a page, above any hand's summary that was open."""
    if not (session.game and (count := mark_as_seen(session))):
        return
    missed = list(_stand_in_moves(session.game))[-min(count, MOVES_LISTED) :]
    covered = dialogue.page()

    def page() -> Page:
        words = dialogue.words
        blocks: list[Block] = [
            Paragraph(words.say("news.stand_in_moves", count=count), Tone.STRONG)
        ]
        if position.look_back:
            blocks += _listed(words, missed, position)
        if covered and covered.name == "summary":
            blocks += Heading(covered.title), *covered.blocks
        return Page("missed", words.say("news.while_away"), tuple(blocks))

    if dialogue.words.front_end.redraws:
        dialogue.tell(dialogue.words.say("news.stand_in_moves", count=count), Tone.WARNING)
    if not (covered and covered.name == "alarm"):
        dialogue.open(page)


def _stand_in_moves(game: Game) -> Iterator[_MadeByStandIn]:
    referee, seat, turn = game.referee, game.seat, 0
    if referee is None or seat is None:
        return
    for hand in referee.hands:
        if hand.public and hand.seats[seat] == referee.seats[seat]:
            for place in hand.stand_in_moves:
                mover, move, _ = step = hand.public.history[place]
                if mover == seat and not isinstance(move, Pass):
                    yield _MadeByStandIn(hand.public, turn, step)
                    turn += isinstance(move, Discard)


def _listed(words: Words, missed: list[_MadeByStandIn], position: Position) -> Iterator[Block]:
    names = [words.say("news.the_stand_in")] * len(position.names)
    for hand, in_hand in groupby(missed, key=lambda made: made.hand):
        turns = ([made.step for made in turn] for _, turn in groupby(in_hand, lambda it: it.turn))
        chosen = len(hand.contracts) > 1
        yield Heading(hand_title(words, hand, position.hands_before))
        yield Bullets(tuple(steps_sentence(words, turn, names, None, (), chosen) for turn in turns))
