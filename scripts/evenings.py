"""Whole evenings on a virtual clock, with people who sleep, leave and vote, and with restarts."""

import argparse
import sys
from collections import Counter

from tests.support.evenings import simulate_evening

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--evenings", type=int, default=200)
parser.add_argument("--seed", type=int, default=0, help="of the first evening")
arguments = parser.parse_args()

counts, faulty = Counter(), 0
for seed in range(arguments.seed, arguments.seed + arguments.evenings):
    evening = simulate_evening(seed)
    counts += evening.counts
    faulty += bool(evening.faults)
    for fault in list(dict.fromkeys(evening.faults))[:3]:
        print(f"seed {seed}: {fault}", flush=True)
for what, count in sorted(counts.items()):
    print(f"{count:9,} {what}")
print(f"{faulty} of {arguments.evenings} evenings had a fault")
sys.exit(bool(faulty))
