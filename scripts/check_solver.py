"""Compare the solver and the new melds with the exhaustive search, on seeded random cases.

    python -m scripts.check_solver [--cases 5000] [--seed 1]

A disagreement raises. The plan for shedding cards is a bounded search, so it is only counted.
"""

import argparse
from random import Random

from tests.support.new_meld_cases import (
    assert_new_melds_agree,
    cards_the_plan_leaves_behind,
    new_meld_case,
)
from tests.support.solver_cases import assert_agrees, new_case


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the solver against an exhaustive search.")
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, cases = Random(arguments.seed), range(arguments.cases)
    for _ in cases:
        assert_agrees(*new_case(rng))
    print(f"contracts: {len(cases)} cases agree", flush=True)
    short_plans = 0
    for _ in cases:
        view = new_meld_case(rng)
        assert_new_melds_agree(view)
        short_plans += cards_the_plan_leaves_behind(view) > 0
    print(f"new melds: {len(cases)} cases agree; in {short_plans} a better plan exists")


if __name__ == "__main__":
    main()
