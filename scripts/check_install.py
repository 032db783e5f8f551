"""Install the committed code outside the checkout, from a wheel and from git, and play with each.

Then run scripts/play in a folder with an accent, where text files are not UTF-8, as on Windows.

Usage: .venv/bin/python scripts/check_install.py
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = [
    "tests/end_to_end/test_whole_games.py",
    "tests/end_to_end/test_gateway_process.py",
    "tests/end_to_end/test_app.py",
    "tests/client/cli/test_shortcut.py",
]


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def play_from_an_accented_folder(folder):
    print("Playing from a clone", flush=True)
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    ascii_files = {"LC_ALL": "C", "PYTHONUTF8": "1", "CARIOCA_HOME": str(folder / "home")}
    game = ["--autoplay", "medium", "--rules", "corta", "--name", "Norte"]
    play = [sys.executable, folder / "scripts" / "play", *game]
    subprocess.run(play, env=os.environ | ascii_files, check=True)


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
            subprocess.run([commands / "carioca-app", "--version"], check=True)
            environment = os.environ | {"CARIOCA_COMMANDS": str(commands)}
            environment.pop("PYTHONPATH", None)
            test = [sys.executable, "-m", "pytest", "-q", *TESTS]
            subprocess.run(test, cwd=ROOT, env=environment, check=True)
        play_from_an_accented_folder(Path(scratch, "Álamo"))


if __name__ == "__main__":
    main()
