"""Tune `expert` by playing single hands against `medium`, and rewrite its tuned.json.

    python scripts/tune_expert.py forecasts --hands 6000
    python scripts/tune_expert.py weights --hands 200000 --presets chilena --players 4

`forecasts` refits the two forecasts by regression. `weights` plays each deal twice, with the
weights nudged in opposite directions, and moves them towards the side that did better.
Its seeds are text, so they never deal the games that scripts/bot_results.py measures.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable
from math import exp
from multiprocessing import Pool
from operator import mul
from random import Random

from msgspec import structs

from carioca_engine.bots import LEVELS, Bot
from carioca_engine.bots.expert import forecasts
from carioca_engine.bots.expert.decisions import decide
from carioca_engine.bots.expert.judgement import Judgement
from carioca_engine.bots.expert.weights import (
    TUNED,
    Weights,
    family_of,
    layers_of,
    tuning,
    weights_for,
)
from carioca_engine.cards import JOKER
from carioca_engine.hand import Hand
from carioca_engine.moves import Discard, Draw, Move, Take
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.self_play import next_move, play_hand
from carioca_engine.sheet import ScoreSheet
from carioca_engine.view import SeatView

NUDGE = 0.4  # in the logarithm of a weight
RATE = 1e-5  # the step for each pair of hands: luck is large, and a hand bears on several layers
PAIRS_A_STEP = 1000
GLORY = 3  # the points added for going out: it is more fun to play against a bot that tries
WIN = 60  # the points that winning a hand counts for, where wins are scored
RIDGE = 2.0

Deal = tuple[str, int, str]  # a preset, the number of players and a seed
Sample = tuple[list[float], float, float]  # signs, what happened, and over how many turns


class WeightedBot(Bot):
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def choose(self, view: SeatView) -> Move:
        return decide(view, self.weights).move


def set_up(deal: Deal) -> tuple[Hand, list[Bot]]:
    """One hand of the preset as a game by itself, with `expert` in seat 0."""
    name, players, seed = deal
    rules, rng = preset(name), Random(seed)
    number = rng.randrange(len(rules.hands))
    rules = structs.replace(
        rules,
        hands=rules.hands[number : None if rules.order == "free" else number + 1],
        draw_hands=0,
        deal=rules.deal_in(number),
        buys=rules.buys_in(number),
    )
    hand = Hand(ScoreSheet(rules, players), rng.randrange(players), rng.shuffle)
    rivals = [LEVELS["medium"](Random(rng.random())) for _ in range(players - 1)]
    return hand, [WeightedBot(weights_for(layers_of(hand.public))), *rivals]


def margin(hand: Hand) -> float:
    result = hand.result()
    own, *others = result.scores
    more = own - sum(others) / len(others)
    return (
        WIN * more if hand.public.rules.scoring == "wins" else GLORY * (result.winner == 0) - more
    )


def slopes(deal: Deal) -> tuple[tuple[str, ...], list[float]]:
    """One noisy estimate of what raising each weight does to the margin."""
    rng = Random(f"nudge {deal}")
    nudges = [rng.choice((-NUDGE, NUDGE)) for _ in Weights._fields]
    difference = 0.0
    for side in (1, -1):
        hand, bots = set_up(deal)
        layers = layers_of(hand.public)
        factors = (exp(side * nudge) for nudge in nudges)
        bots[0] = WeightedBot(Weights(*map(mul, weights_for(layers), factors)))
        play_hand(hand, bots)
        difference += side * margin(hand)
    return layers, [difference / (2 * nudge) for nudge in nudges]


def tune_weights(deals: list[Deal]) -> None:
    for start in range(0, len(deals) // 2, PAIRS_A_STEP):
        with Pool() as pool:
            results = pool.map(slopes, deals[start : start + PAIRS_A_STEP], chunksize=25)
        for layers, estimates in results:
            for layer in layers:
                tuned = tuning()["layers"].setdefault(layer, {})
                for name, slope in zip(Weights._fields, estimates, strict=True):
                    tuned[name] = tuned.get(name, 0) + RATE * slope
        save()


def observe(deal: Deal) -> tuple[str, dict[str, list[Sample]]]:
    """Play a hand, noting the signs behind each forecast and then what came of them."""
    hand, bots = set_up(deal)
    public, view = hand.public, hand.views[0]
    endings, wanting = [], []
    offer = None
    while not public.ending:
        seat, move = next_move(hand, bots)
        if offer and isinstance(move, Draw | Take):
            wanting.append((offer, isinstance(move, Take), 1))
            offer = None
        if seat == 0 and isinstance(move, Discard):
            judgement = Judgement(view, weights_for(layers_of(public)))
            signs = forecasts.ending_signs(view, judgement.reading, judgement.fits)
            endings.append((signs, public.turns))
            if 1 not in public.down and move.card != JOKER:
                [offer] = forecasts.wanting_signs(judgement.reading, 1, [move.card])
        hand.play(seat, move)
    beaten = hand.result().winner != 0
    return family_of(public.contracts[0]), {
        "ending": [(it, beaten, (public.turns - turn) / public.players) for it, turn in endings],
        "wanting": wanting,
    }


def regression(samples: list[Sample], expected: Callable[[float], float]) -> list[float]:
    """Poisson or logistic regression, by Newton's method."""
    rows, outcomes, spans = zip(*samples, strict=True)
    columns = list(zip(*rows, strict=True))
    fitted = [0.0] * len(columns)
    for _ in range(12):
        rates = (expected(forecasts.combined(fitted, row)) for row in rows)
        means = list(map(mul, rates, spans))
        spreads = means if expected is exp else [mean * (1 - mean) for mean in means]
        errors = [outcome - mean for outcome, mean in zip(outcomes, means, strict=True)]
        equations = []
        for index, column in enumerate(columns):
            scaled = list(map(mul, column, spreads))
            equation = [forecasts.combined(scaled, other) for other in columns]
            equation[index] += RIDGE
            equations.append(
                [*equation, forecasts.combined(column, errors) - RIDGE * fitted[index]]
            )
        fitted = [old + step for old, step in zip(fitted, solved(equations), strict=True)]
    return fitted


def solved(equations: list[list[float]]) -> list[float]:
    for index, pivot in enumerate(equations):
        for row in equations:
            if row is not pivot:
                factor = row[index] / pivot[index]
                row[:] = [own - factor * other for own, other in zip(row, pivot, strict=True)]
    return [row[-1] / row[index] for index, row in enumerate(equations)]


def fit_forecasts(deals: list[Deal]) -> None:
    samples: dict[tuple[str, str], list[Sample]] = defaultdict(list)
    with Pool() as pool:
        for family, noted in pool.imap(observe, deals, chunksize=25):
            for forecast, found in noted.items():
                samples[family, forecast] += found
    for (family, forecast), found in samples.items():
        expected = exp if forecast == "ending" else forecasts.logistic
        tuning()["forecasts"][family][forecast] = regression(found, expected)
    save()


def save() -> None:
    rounded = json.loads(json.dumps(tuning()), parse_float=lambda text: round(float(text), 3))
    sections = []
    for section, entries in rounded.items():
        lines = (f'    "{key}": {json.dumps(entry)}' for key, entry in sorted(entries.items()))
        sections.append(f'  "{section}": {{\n' + ",\n".join(lines) + "\n  }")
    TUNED.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
    tuning.cache_clear()
    weights_for.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("forecasts", "weights"))
    parser.add_argument("--hands", type=int, default=6000)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS, metavar="PRESET")
    parser.add_argument("--players", nargs="+", type=int, default=(2, 4))
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    deals = [
        (rng.choice(arguments.presets), rng.choice(arguments.players), f"tune {arguments.seed} {n}")
        for n in range(arguments.hands)
    ]
    (fit_forecasts if arguments.what == "forecasts" else tune_weights)(deals)


if __name__ == "__main__":
    main()
