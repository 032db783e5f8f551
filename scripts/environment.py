"""Make the local environment in .venv, if it is missing or stale, and run a module in it.

Usage: environment.py EXTRAS MODULE [ARGUMENT...]. EXTRAS is a comma-separated list, or "".
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extras: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = FOLDER / f"installed-{extras}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Instalando, solo esta vez / Installing, this once...", file=sys.stderr)
    if not PYTHON.exists() or not list(FOLDER.glob("*/pip*")):
        venv.create(FOLDER, with_pip=True, clear=True, symlinks=os.name != "nt")
    target = f".[{extras}]" if extras else "."
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e"]
    point_at_sources_relatively()  # or what an earlier install left could stop pip
    if subprocess.call([*install, target], cwd=ROOT):
        sys.exit("No se pudo instalar / The install failed.")
    point_at_sources_relatively()
    stamp.touch()


def point_at_sources_relatively() -> None:
    """Python 3.11 reads a .pth file in the system's code page, which garbles a path's accents."""
    for file in FOLDER.glob("[Ll]ib/**/site-packages/*carioca*.pth"):
        sources = sorted(package.parent for package in ROOT.glob("*/carioca_*"))
        file.unlink()  # uv installs a link into its cache, which must not change
        file.write_text("".join(f"{os.path.relpath(each, file.parent)}\n" for each in sources))


def run(extras: str, module: str, *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("Carioca necesita Python 3.11 o más nuevo / Carioca needs Python 3.11 or newer.")
    prepare(extras)
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    run(*sys.argv[1:])
