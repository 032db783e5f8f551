"""Play `medium` bots under every preset and example, and count the blocked hands.

    python -m scripts.presets_sweep [--games 200] [--players 2,4,8] [NAME...]

An illegal move raises. The exit status is 1 if any table has 5% or more of its hands blocked.
"""

import argparse
import sys

from carioca_engine.rules.examples import EXAMPLES
from carioca_engine.rules.presets import PRESETS
from tests.support.presets_sweep import sweep

MOST_BLOCKED = 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description="Count the blocked hands of each set of rules.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", default="2,4,8")
    parser.add_argument("names", nargs="*", default=[*PRESETS, *EXAMPLES])
    arguments = parser.parse_args()
    tables = [int(players) for players in arguments.players.split(",")]
    print(f"{'blocked at':14}", *(f"{players} players" for players in tables), sep="  ")
    worst = 0.0
    for name in arguments.names:
        tallies = [sweep(name, players, arguments.games) for players in tables]
        shares = [tally.blocked / tally.hands for tally in tallies]
        print(f"{name:14}", *(f"{share:9.2%}" for share in shares), sep="  ", flush=True)
        worst = max(worst, *shares)
    return int(worst >= MOST_BLOCKED)


if __name__ == "__main__":
    sys.exit(main())
