"""Bots by the names that people type: a level, or a class in a Python file of their own."""

import inspect
import reprlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import ModuleType

import msgspec

from carioca_client.words.vocabulary import level_named
from carioca_client.words.wording import Words
from carioca_engine.bots import LEVELS, Bot
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView
from carioca_protocol.system.home import typed_path

_MODULES: dict[Path, ModuleType] = {}  # a process runs each file once, as it may be slow to load


def bot_class(words: Words, name: str) -> type[Bot]:
    """A level, or `FILE.py:ClassName`. Send another process the name, not the class."""
    if level := level_named(name):
        return LEVELS[level]
    name = name.strip()
    file, _, class_name = name.rpartition(":")  # the last colon, since Windows has `C:\`
    if name.lower().endswith(".py"):
        raise Refusal("bot_class_unnamed", path=name)
    if not file.lower().endswith(".py"):
        raise Refusal("unknown_bot", text=name)
    if not class_name:
        raise Refusal("bot_class_unnamed", path=file)
    path = typed_path(file).absolute()
    if not path.is_file():
        raise Refusal("bot_file_missing", path=file)
    found = getattr(_module_at(words, path), class_name, None)
    if found is None:
        raise Refusal("bot_class_missing", path=file, name=class_name)
    if not (isinstance(found, type) and issubclass(found, Bot)) or inspect.isabstract(found):
        raise Refusal("not_a_bot", name=class_name)
    if _needs_more_than_rng(found):
        raise Refusal("bot_needs_arguments", name=class_name)
    return _guarded(words, found, path)


def _needs_more_than_rng(bot: type[Bot]) -> bool:
    signature = inspect.signature(bot)
    try:
        signature.bind(*([Random()] if signature.parameters else []))
    except TypeError:
        return True
    return False


def _module_at(words: Words, path: Path) -> ModuleType:
    if path in _MODULES:
        return _MODULES[path]
    module = ModuleType(f"own_bot_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    with _failures_in(words, path):
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    _MODULES[path] = module
    return module


@contextmanager
def _failures_in(words: Words, path: Path) -> Iterator[None]:
    """Turn whatever the user's code raises into a refusal that points at their line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        text = words.explain(error) if isinstance(error, Refusal) else str(error)
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines, text = [error.lineno], error.msg
        place = f"{path.name}:{lines[-1]}" if lines and lines[-1] else path.name
        raise Refusal("bot_failed", place=place, error=f"{type(error).__name__}: {text}") from error


def _guarded(words: Words, own: type[Bot], path: Path) -> type[Bot]:
    class GuardedBot(Bot):
        def __init__(self, rng: Random) -> None:
            super().__init__(rng)
            with _failures_in(words, path):
                self._bot = own.made_with(rng)

        def choose(self, view: SeatView) -> Move:
            with _failures_in(words, path):
                # Sorting or popping `view.cards` is an easy slip, so it gets a copy.
                answer = self._bot.choose(SeatView(view.public, view.seat, view.cards))
            return _legal_move(words, own.__name__, answer, view)

    GuardedBot.__name__ = own.__name__
    return GuardedBot


def _legal_move(words: Words, name: str, answer: object, view: SeatView) -> Move:
    try:
        if not isinstance(answer, Move):
            raise TypeError
        move = msgspec.convert(msgspec.to_builtins(answer), type(answer))
    except (TypeError, msgspec.ValidationError):
        raise Refusal("bot_gave_no_move", name=name, answer=reprlib.repr(answer)) from None
    try:
        view.check(move)
    except Refusal as refusal:
        raise Refusal(
            "bot_move_illegal", name=name, move=repr(move), why=words.explain(refusal)
        ) from None
    return move
