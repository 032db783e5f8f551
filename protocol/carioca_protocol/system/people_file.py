"""The file in which an organiser declares that several keys are one person."""

from collections.abc import Collection
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_engine.spelling import folded
from carioca_protocol.standings.people import MAX_PEOPLE_BYTES, People, read_people
from carioca_protocol.system.home import write_privately
from carioca_protocol.wire.names import clean_player_name

PEOPLE_FILES = ("people.txt", "personas.txt")


def people_files(folder: Path) -> list[Path]:
    return [folder / name for name in PEOPLE_FILES if (folder / name).is_file()]


def load_people(paths: list[Path]) -> People:
    people: People = {}
    for path in paths:
        with path.open("rb") as file:
            people = read_people(file.read(MAX_PEOPLE_BYTES + 1), str(path), people)
    return people


def declare_person(folder: Path, name: str, keys: Collection[str]) -> None:
    """Rename or merge: those fingerprints, and any that the list joins to them, become `name`.

    It refuses a name that the list gives to someone else, since that would merge them unasked.
    """
    name, people = clean_player_name(name), load_people(people_files(folder))
    earlier_names = {people[key] for key in keys if key in people}
    for other in set(people.values()) - earlier_names:
        if folded(other) == folded(name):
            raise Refusal("people_name_taken", name=other)
    joined = [key for key in people if people[key] in earlier_names]
    save_people(folder, {**people, **dict.fromkeys([*joined, *keys], name)})


def save_people(folder: Path, people: People) -> None:
    """Make the folder's list say exactly this. Comments, and lines that still hold, are kept."""
    paths = people_files(folder) or [folder / PEOPLE_FILES[0]]
    unwritten = dict(people)
    for path in paths:
        lines = []
        for line in path.read_text("utf-8-sig").splitlines() if path.exists() else ():
            declared = read_people(line.encode(), str(path), {})
            if declared.items() <= people.items():
                lines.append(line)
                unwritten = {key: it for key, it in unwritten.items() if key not in declared}
            elif "#" in line:
                lines.append(line[line.index("#") :])
        if path == paths[-1]:
            for name in dict.fromkeys(unwritten.values()):
                keys = (key for key in unwritten if unwritten[key] == name)
                lines.append(f"{name}: {', '.join(keys)}")
        write_privately(path, "".join(f"{line}\n" for line in lines).encode())
