"""Putting a scene together from a place and all that has been said there."""

from itertools import islice

from msgspec import structs

from carioca_client.presenter.desk import Desk
from carioca_client.presenter.offers import offer, page_offer
from carioca_client.presenter.pages.looking import page_names
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.play.move_offers import show_decision
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.play.table_view import show_table
from carioca_client.presenter.seam.actions import AskHint, MakeMoves, QuitProgram, UndoMove
from carioca_client.presenter.seam.pages import Offer
from carioca_client.presenter.seam.scene import Scene
from carioca_client.presenter.seam.table import Decision, MoveOffer, ShownTable
from carioca_client.words.wording import Words
from carioca_engine.moves import LayDown, Move

NEWS_SHOWN = 60
NEWS_SENT = 20  # to a browser, which has a page for the rest


def make_scene(place: Place, desk: Desk, hint: Move | None, can_undo: bool) -> Scene:
    dialogue, hand, commentary = desk.dialogue, desk.hand, desk.commentary
    words, position = dialogue.words, place.position()
    options = hand.options(position)
    deciding = options if position.my_decision else None
    decision = show_decision(words, deciding, hint or position.lesson) if deciding else None
    if decision and hand.goal:
        decision = _goal_first(decision, hand.goal)
    countdown, steps = place.countdown(), tuple(place.steps())
    # A buy lapses in seconds, so a page that would hide the cards steps aside until it is settled.
    page, cue = dialogue.page(), dialogue.cue
    if decision and decision.phase == "buy" and countdown and page and cue:
        page = page if page.serial > cue.serial else None
    shown = NEWS_SENT if words.front_end.is_narrow else NEWS_SHOWN
    return Scene(
        place=place.name,
        title=position.title,
        status=place.status(deciding),
        steps=steps,
        countdown=countdown,
        alarm=position.alarm,
        awaited=place.awaited(),
        table=_table(words, position),
        hand=hand.show(words, options) if options else None,
        moment=position.moment,
        decision=decision,
        undo=offer(words, "undo", UndoMove(position.moment)) if can_undo else None,
        moves=tuple(commentary.moves) if position.public else (),
        latest=commentary.latest(position) if position.public and words.front_end.is_narrow else "",
        room=None if position.public else place.room(Slots()),
        page=page,
        question=dialogue.question,
        reply=dialogue.last_reply,
        news=tuple(islice(reversed(dialogue.news), shown))[::-1],
        chat=tuple(dialogue.chat),
        cue=dialogue.cue,
        menu=(*_looking(words, position), *place.menu(), *_quitting(words)),
    )


def _goal_first(decision: Decision, goal: str) -> Decision:
    """The first lay-down on offer is the suggested one, so it is of the contract chosen."""

    def is_another_contract(move: MoveOffer) -> bool:
        made = move.action.moves[0] if isinstance(move.action, MakeMoves) else None
        return not (isinstance(made, LayDown) and made.contract == goal)

    return structs.replace(decision, moves=tuple(sorted(decision.moves, key=is_another_contract)))


def _table(words: Words, position: Position) -> ShownTable | None:
    if position.public is None:
        return None
    return show_table(
        words,
        position.public,
        position.names,
        position.me,
        absences=position.absences,
        look_back=position.look_back,
        hands_before=position.hands_before,
    )


def _looking(words: Words, position: Position) -> list[Offer]:
    hint = [offer(words, "hint", AskHint())] if position.view and position.hints else []
    return [*hint, *(page_offer(words, name) for name in page_names(words, position))]


def _quitting(words: Words) -> list[Offer]:
    return [offer(words, "quit", QuitProgram())] if words.front_end.can_quit else []
