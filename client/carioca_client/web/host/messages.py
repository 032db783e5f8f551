"""What a gateway sends to the process that started it, besides the desk's view."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from carioca_engine.refusal import Refusal


class PipeEnd(Protocol):
    def send(self, message: Any, /) -> None: ...

    def recv(self) -> Any: ...


@dataclass(frozen=True)
class OrderAnswer:
    number: int  # the order's
    outcome: str | Refusal | OSError


@dataclass(frozen=True)
class Stopping:
    """The host's order to stop, and perhaps to start again from a backup."""

    backup: Path | None = None
