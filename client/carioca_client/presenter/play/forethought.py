"""The searches that a scene needs, as a job for another process, where they could be slow."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from carioca_client.presenter.play.hand_order import Arrangement, arrange_hand
from carioca_client.presenter.play.move_offers import show_decision
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.seam.actions import Order
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.cards import Card


class Thought(NamedTuple):
    options: TurnOptions  # a copy, with all that a scene asks of it worked out
    arrangement: Arrangement


def thinking_job(
    words: Words, options: TurnOptions, order: Order | tuple[Card, ...], goal: str
) -> Callable[[], Thought]:
    frozen = pickle.dumps(options)  # now, since the hand may move on before a worker is free
    return partial(_think, words.language, words.medium, frozen, order, goal)


def _think(
    language: str, medium: Medium, frozen: bytes, order: Order | tuple[Card, ...], goal: str
) -> Thought:
    words, options = Words(language, medium), pickle.loads(frozen)
    if options.view.seat in options.view.public.deciders():
        show_decision(words, options, None)
        options.foremost  # noqa: B018 (the status line asks for it)
    return Thought(options, arrange_hand(words, options, order, goal))
