"""Run benchmarks, on Linux. All load stays on loopback and stops by itself."""

import argparse
import json
import subprocess
import sys
from importlib import import_module

OWN = (
    "engine",
    "solver",
    "hard_rules",
    "bots",
    "commands",
    "client",
    "audit",
    "server",
    "experts",
    "abuse",
)
BENCHMARKS = (
    *OWN,
    "hostile",
    "neighbours",
    "hosting",
    "lobby",
    "standings",
    "web",
    "web_link",
    "far_flood",
    "scale",
    "versus",
)


def main():
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("name", choices=(*BENCHMARKS, "all"), help="all leaves out only versus")
    parser.add_argument("--json", action="store_true", help="one line for each benchmark")
    parser.add_argument("--tables", type=int, help="for server, scale and web")
    parser.add_argument("--seconds", type=float, help="for server, scale and web")
    parser.add_argument("--pace", type=float, help="for server: moves a second at each table")
    flags = parser.parse_args()
    given = {
        key: it for key in ("tables", "seconds", "pace") if (it := vars(flags)[key]) is not None
    }
    takes = {"server": {"tables", "seconds", "pace"}, "scale": {"tables", "seconds"}}
    takes["web"] = takes["scale"]
    if not given.keys() <= takes.get(flags.name, set()):
        parser.error(f"{flags.name} does not take all of those flags")
    if 0 in (flags.tables, flags.seconds) or min(given.values(), default=0) < 0:
        parser.error("the numbers must be positive")
    if flags.name == "all":
        for name in BENCHMARKS[:-1]:  # a process each, so that none warms another's caches
            command = [sys.executable, "-m", __package__, name, *["--json"] * flags.json]
            subprocess.run(command, check=True)
        return
    figures = import_module(f"{__package__}.{flags.name}").measure(**given)
    figures = {key: round(it, 3) if isinstance(it, float) else it for key, it in figures.items()}
    if flags.json:
        print(json.dumps({"benchmark": flags.name} | figures))
    else:
        print(flags.name, *(f"  {key:<58}{it}" for key, it in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
