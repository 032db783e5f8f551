"""What a command says on standard error while it goes through many logs."""

import sys

from tqdm import tqdm

from carioca_client.words.wording import Words

AUDITS_WORTH_A_WORD = 200  # which take about two seconds


class ProgressBar:
    """A bar for a terminal, and anywhere one sentence on why the run is slow."""

    def __init__(self, words: Words, logs: int) -> None:
        self._explanation: str | None = words.say("standings.auditing")  # until it has been given
        self._bar = tqdm(
            desc=words.say("standings.checking"),
            total=logs,
            bar_format="{desc} {percentage:3.0f}% {bar} {n_fmt}/{total_fmt} {remaining}",
            disable=None,
            leave=False,
            delay=0.3,
        )

    def expect_audits(self, count: int) -> None:
        if count >= AUDITS_WORTH_A_WORD and self._explanation:
            self._bar.write(self._explanation, sys.stderr)
            self._explanation = None

    def advance(self, logs: int = 1) -> None:
        self._bar.update(logs)

    def close(self) -> None:
        self._bar.close()
