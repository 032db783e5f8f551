"""The slowest decisions under the hardest rules: two known sets, and a random search for more.

Five players buy all that they can, and otherwise play as `medium`. Each decision is timed as a
table meets it: a stand-in's move, what a scene needs of the player's hand, and a hint.
"""

import time
from collections import defaultdict
from random import Random

from carioca_client.presenter.play.hand_order import arrange_hand
from carioca_client.presenter.play.move_offers import show_decision
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.words.coaching import hint
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.bots.medium import MediumBot
from carioca_engine.contracts import read_contract
from carioca_engine.hand import Hand
from carioca_engine.moves import BUY
from carioca_engine.sheet import ScoreSheet
from carioca_engine.solver import solver_for
from scripts.benchmarks.timing import percentile_ms
from tests.support.hard_rules import KNOWN, hard_rules, known_rules

ON_A_PHONE = Words("en", Medium.TOUCH)
PLAYERS = 5
HANDS_CHECKED = 30
RULES_DRAWN = 150
MOVES_EACH = 120
HINT_EVERY = 5  # moves
QUICK_SECONDS = 0.02


def timed(work, *arguments):
    began = time.thread_time()
    result = work(*arguments)
    return time.thread_time() - began, result


def scene_of(view):
    options = TurnOptions(view)
    return arrange_hand(ON_A_PHONE, options), show_decision(ON_A_PHONE, options, None)


def decisions(rules, rng):
    """The kind, the seconds and the cards held, for each decision of the start of one hand."""
    hand, bot = Hand(ScoreSheet(rules, PLAYERS), 0, rng.shuffle), MediumBot(rng)
    public = hand.public
    for number in range(MOVES_EACH):
        if public.ending:
            return
        view = hand.views[public.deciders()[0]]
        seconds, move = timed(bot.choose, view)
        # What is not said to think long runs in a loop that other tables share.
        where = "" if view.may_think_long else "_in_the_loop"
        yield f"stand_in{where}", seconds, len(view.cards)
        yield f"scene{where}", timed(scene_of, view)[0], len(view.cards)
        if number % HINT_EVERY == 0:
            yield "hint", timed(hint, ON_A_PHONE, view)[0], len(view.cards)
        hand.play(view.seat, BUY if public.buyers else move)


def worst_check(name, held, rng):
    """The slowest of some fresh hands, as `carioca check` solves them."""
    rules, _ = known_rules(name)
    contract = read_contract(rules.hands[0])
    total = rules.cards_laid_at_once(contract, held) if rules.all_at_once else 0
    solver = solver_for(contract, rules.meld_rules_in(0), total)
    hands = (rng.sample(rules.deck_for(PLAYERS, 0), held) for _ in range(HANDS_CHECKED))
    return percentile_ms([timed(solver.layout, cards)[0] for cards in hands], 1)


def measure():
    rng, figures = Random(), {}
    for name, (_, held) in KNOWN.items():
        figures[f"{name}_worst_check_ms"] = worst_check(name, held, rng)
        times = defaultdict(list)
        for _ in range(5):
            for kind, seconds, _ in decisions(known_rules(name)[0], rng):
                times[kind].append(seconds)
        figures |= {f"{name}_worst_{kind}_ms": percentile_ms(it, 1) for kind, it in times.items()}
    found = defaultdict(list)
    for _ in range(RULES_DRAWN):
        settings, rules = hard_rules(rng)
        for kind, seconds, held in decisions(rules, rng):
            found[kind].append((seconds, held, settings))
    for kind, cases in found.items():
        seconds = [case[0] for case in cases]
        _, held, settings = max(cases, key=lambda case: case[0])
        slow = sum(each > QUICK_SECONDS for each in seconds)
        figures[f"drawn_{kind}_percent_over_20_ms"] = round(100 * slow / len(seconds), 2)
        figures[f"drawn_{kind}_worst_ms"] = percentile_ms(seconds, 1)
        figures[f"drawn_{kind}_worst_case"] = f"{held} cards under {settings}"
    return figures
