"""The file in which an organiser declares that several keys are one person."""

from collections import defaultdict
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
    try:
        read_people("".join(_lines_for(dict.fromkeys(keys, name))).encode(), "", {})
    except Refusal:  # such as a name with so many hyphens that it looks like a mistyped key
        raise Refusal("people_name_unfit", name=name) from None
    joined = [key for key in people if people[key] in earlier_names]
    _save_people(folder, {**people, **dict.fromkeys([*joined, *keys], name)})


def _save_people(folder: Path, people: People) -> None:
    """Make the folder's list say exactly this. Comments, and lines that still hold, are kept."""
    paths = people_files(folder) or [folder / PEOPLE_FILES[0]]
    written: set[str] = set()
    for path in paths:
        lines = []
        for line in path.read_text("utf-8-sig").splitlines() if path.exists() else ():
            declared = read_people(line.encode(), str(path), {})
            if declared.items() <= people.items():
                lines.append(line)
                written.update(declared)
            elif "#" in line:
                lines.append(line[line.index("#") :])
        if path == paths[-1]:
            lines += _lines_for({key: it for key, it in people.items() if key not in written})
        write_privately(path, "".join(f"{line}\n" for line in lines).encode())


def _lines_for(people: People) -> list[str]:
    keys_by_name = defaultdict(list)
    for key, name in people.items():
        keys_by_name[name].append(key)
    return [f"{name}: {', '.join(keys)}" for name, keys in keys_by_name.items()]
