"""Install the committed code outside the checkout, from a wheel and from git, and play with each.

Usage: .venv/bin/python scripts/check_install.py
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = "tests/end_to_end/test_whole_games.py"


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        from_git = f"git+{ROOT.as_uri()}"
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", scratch, from_git)
        (wheel,) = Path(scratch).glob("*.whl")
        for name, source in (("wheel", wheel), ("git", from_git)):
            print(f"Installing from {name}", flush=True)
            commands = Path(scratch, name, "Scripts" if os.name == "nt" else "bin")
            venv.create(commands.parent, with_pip=True)
            pip(commands / "python", "install", source)
            environment = os.environ | {"CARIOCA_COMMANDS": str(commands)}
            environment.pop("PYTHONPATH", None)
            test = [sys.executable, "-m", "pytest", "-q", GAMES]
            subprocess.run(test, cwd=ROOT, env=environment, check=True)


if __name__ == "__main__":
    main()
