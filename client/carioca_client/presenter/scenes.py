"""Putting a scene together from a place and all that has been said there."""

from itertools import islice

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer, page_offer
from carioca_client.presenter.pages.looking import page_names
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.play.card_play import CardPlay
from carioca_client.presenter.play.move_offers import show_decision
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.play.table_view import show_table
from carioca_client.presenter.seam.actions import AskHint, MakeMoves, QuitProgram, UndoMove
from carioca_client.presenter.seam.pages import Offer, Page
from carioca_client.presenter.seam.scene import Countdown, Scene
from carioca_client.presenter.seam.table import Decision, MoveOffer, ShownTable
from carioca_client.words.wording import Words
from carioca_engine.moves import LayDown
from carioca_engine.public import BUYING

NEWS_SHOWN = 60
NEWS_SHOWN_IF_NARROW = 20  # the history page has the rest


def make_scene(place: Place, card_play: CardPlay) -> Scene:
    dialogue, hand, commentary = card_play.dialogue, card_play.hand, card_play.commentary
    words, position = dialogue.words, place.position()
    options = hand.options(position)
    hint = card_play.hints.standing(options)
    deciding = options if position.my_decision else None
    decision = show_decision(words, deciding, hint or position.lesson) if deciding else None
    if decision and hand.goal:
        decision = _goal_first(decision, hand.goal)
    countdown = place.countdown()
    shown = NEWS_SHOWN_IF_NARROW if words.front_end.is_narrow else NEWS_SHOWN
    return Scene(
        place=place.name,
        title=position.title,
        status=place.status(deciding),
        steps=tuple(place.steps()),
        countdown=countdown,
        alarm=position.alarm,
        awaited=place.awaited(),
        table=_table(words, position),
        hand=hand.show(words, options) if options else None,
        moment=position.moment,
        decision=decision,
        undo=offer(words, "undo", UndoMove(position.moment)) if position.can_undo else None,
        moves=tuple(commentary.moves) if position.public else (),
        latest=commentary.news.latest(position)
        if position.public and words.front_end.is_narrow
        else "",
        room=None if position.public else place.room(Slots()),
        page=_page_in_sight(dialogue, position, countdown),
        question=dialogue.question,
        reply=dialogue.last_reply,
        news=tuple(islice(reversed(dialogue.news), shown))[::-1],
        chat=tuple(dialogue.chat),
        cue=dialogue.cue,
        menu=(*_pages_and_hint(words, position), *place.menu(), *_quitting(words)),
    )


def _page_in_sight(
    dialogue: Dialogue, position: Position, countdown: Countdown | None
) -> Page | None:
    """A buy lapses in seconds, so a page that was open before it rang steps aside meanwhile."""
    page, cue, public = dialogue.page(), dialogue.cue, position.public
    must_answer_a_buy = position.my_decision and public is not None and public.phase is BUYING
    if must_answer_a_buy and countdown and page and cue and page.serial < cue.serial:
        return None
    return page


def _goal_first(decision: Decision, goal: str) -> Decision:
    """The first lay-down on offer is the suggested one, so it is of the contract chosen."""

    def is_not_for_the_goal(move: MoveOffer) -> bool:
        made = move.action.moves[0] if isinstance(move.action, MakeMoves) else None
        return not (isinstance(made, LayDown) and made.contract == goal)

    return structs.replace(decision, moves=tuple(sorted(decision.moves, key=is_not_for_the_goal)))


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


def _pages_and_hint(words: Words, position: Position) -> list[Offer]:
    hint = [offer(words, "hint", AskHint())] if position.view and position.hints else []
    return [*hint, *(page_offer(words, name) for name in page_names(words, position))]


def _quitting(words: Words) -> list[Offer]:
    return [offer(words, "quit", QuitProgram())] if words.front_end.can_quit else []
