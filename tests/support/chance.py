"""Chance that repeats, so that a test meets the same deals and the same order of tasks each time.

Other processes, and the order in which threads run, are beyond its reach.
"""

import os
import random
from random import Random

import trio

_seed_with = Random.seed


def fix_chance(patch, seed):
    """Until `patch` is undone, everything left to chance in this process follows from `seed`."""
    seeds = Random(seed)

    def seed_with(rng, given=None):
        _seed_with(rng, seeds.random() if given is None else given)

    patch.setattr(os, "urandom", Random(seed).randbytes)  # secrets, and so the deals
    patch.setattr(Random, "seed", seed_with)  # the bots, and the draw of an evening's tables
    patch.setattr(random, "uniform", Random(seed).uniform)  # the pauses between retries
    # trio shuffles its ready tasks, and has no public way to seed that.
    patch.setattr(trio._core._run, "_ALLOW_DETERMINISTIC_SCHEDULING", True)
    patch.setattr(trio._core._run, "_r", Random(seed))
