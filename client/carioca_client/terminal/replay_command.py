"""The command line that shows a finished game again, or reviews it."""

from pathlib import Path

from carioca_client.presenter.seam.actions import OpenRecord
from carioca_client.session.session import Session
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal


def command_to_type(words: Words, action: OpenRecord) -> str:
    command = words.say("flags.name_review" if action.form == "review" else "flags.name_replay")
    return f'carioca {command} "{_saved_log(action)}"'


def replay_arguments(session: Session, action: OpenRecord) -> list[str]:
    """A review opens in the replay too: the screen would cover what `carioca review` prints."""
    arguments = ["replay", str(_saved_log(action))]
    if action.form == "review":
        arguments.append("--review")
        if session.game and session.game.seat is not None:
            arguments.append(f"--seat={session.names[session.game.seat]}")
        elif session.game is None:  # one of the player's past games
            arguments.append(f"--seat={session.name}")
    return arguments


def _saved_log(action: OpenRecord) -> Path:
    from carioca_client.records.auditing.files import own_copies  # only now, for a quick start

    if copies := own_copies().get(bytes.fromhex(action.game)):
        return copies[0]
    raise Refusal("log_not_here")
