"""The file in which the host marks games as friendly, or real-card games as counting."""

from pathlib import Path

from carioca_protocol.standings.marks import Mark, Marks, read_marks
from carioca_protocol.system.home import write_privately

MARKS_FILE = "marks.txt"


def marks_files(folder: Path) -> list[Path]:
    return [folder / MARKS_FILE] if (folder / MARKS_FILE).is_file() else []


def load_marks(paths: list[Path]) -> Marks:
    marks: dict[bytes, Mark] = {}
    for path in paths:
        marks |= read_marks(_text_of(path), str(path))
    return marks


def mark_game(folder: Path, game_id: bytes, mark: Mark | None) -> None:
    """Replace a game's mark in a server's folder. None takes the mark off."""
    lines = [line for path in marks_files(folder) for line in _text_of(path).splitlines()]
    lines = [line for line in lines if not line.strip().lower().startswith(game_id.hex())]
    if mark:
        lines.append(f"{game_id.hex()} {mark}")
    write_privately(folder / MARKS_FILE, "".join(f"{line}\n" for line in lines).encode())


def _text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")
