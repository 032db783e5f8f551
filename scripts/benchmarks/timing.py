"""The two ways in which the benchmarks sum up time."""

import itertools
import time

RATE_SECONDS = 2


def per_cpu_second(work, inputs):
    """Cycle through the inputs; `work` returns how many units it completed."""
    done, pending, began = 0, itertools.cycle(inputs), time.process_time()
    while (spent := time.process_time() - began) < RATE_SECONDS:
        done += work(next(pending))
    return round(done / spent)


def percentile_ms(seconds, share):
    return round(sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)] * 1000, 2)
