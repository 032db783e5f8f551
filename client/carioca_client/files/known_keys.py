"""The keys that this computer knows: its players' own, and the servers' that it has pinned."""

from contextlib import suppress
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey, fingerprint, public_key
from carioca_protocol.system.home import home, write_privately
from carioca_protocol.system.key_files import stored_key
from carioca_protocol.wire.names import file_safe


def player_key(name: str) -> SigningKey:
    """The key of a name on this computer, whatever the name's case or accents."""
    return stored_key(_key_file(name))


def player_fingerprint(name: str) -> str:
    """Empty if the name has no key. None is made, as the player's own process may be doing so."""
    with suppress(Refusal, OSError):
        if _key_file(name).exists():
            return fingerprint(public_key(player_key(name)))
    return ""


def copy_player_key(name: str, new_name: str) -> None:
    """Let another name find the same key, unless it is another player's."""
    source, target = _key_file(name), _key_file(new_name)
    if target.exists() and target.read_bytes() != source.read_bytes():
        raise Refusal("host_name_taken", name=new_name)
    write_privately(target, source.read_bytes())


def _key_file(name: str) -> Path:
    return home() / "keys" / f"player-{file_safe(name)}.pem"


def _pin_file(place: str) -> Path:
    return home() / "servers" / f"at-{quote(place, safe='')[:200]}"


def _pins_in(path: Path) -> list[str]:
    return path.read_text("ascii", "replace").split() if path.exists() else []


def pinned_at(place: str) -> str | None:
    """The fingerprint of the server last accepted at an address."""
    pins = _pins_in(_pin_file(place))
    return pins[-1] if pins else None


def pin(place: str, server: str) -> None:
    """Earlier keys stay in the file, so that the audit still knows their logs."""
    pins = _pins_in(_pin_file(place))
    if pins[-1:] != [server]:
        lines = [*(other for other in pins if other != server), server, ""]
        write_privately(_pin_file(place), "\n".join(lines).encode())


def known_servers() -> set[str]:
    return {server for path in (home() / "servers").glob("at-*") for server in _pins_in(path)}


def key_labels() -> dict[str, Literal["server", "player"]]:
    labels: dict[str, Literal["server", "player"]] = dict.fromkeys(known_servers(), "server")
    for path in (home() / "keys").glob("player-*.pem"):
        with suppress(Refusal):
            labels[fingerprint(public_key(stored_key(path)))] = "player"
    return labels
