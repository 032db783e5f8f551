"""`carioca replay`: watch a game again, or write it out as text, JSON or a web page."""

import argparse
import os
from pathlib import Path

from carioca_client.cli.questions import can_ask
from carioca_client.cli.recent_games import choose_log
from carioca_client.cli.replay_exports import SUFFIXES, ExportOptions, export, form_to_write
from carioca_client.records.auditing.files import audit_file, named_logs
from carioca_client.records.replay.story import Story
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", nargs="*", metavar=words.say("audit.log"), help=words.say("replay.help_logs"))
    add("--seat", metavar=words.say("replay.name"), help=words.say("replay.help_seat"))
    add("--export", choices=SUFFIXES, type=str.lower, help=words.say("replay.help_export"))
    add("-o", "--output", metavar=words.say("replay.file"), help=words.say("replay.help_output"))
    add("--review", action="store_true", help=words.say("replay.help_review"))
    add("--no-review", action="store_true", help=words.say("replay.help_no_review"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    paths = named_logs(arguments.logs) or [choose_log(words)]
    form, output = arguments.export, arguments.output
    if form or output or not can_ask():
        is_one_file = output and len(paths) == 1 and not output.endswith(("/", os.sep))
        form = form_to_write(Path(output) if is_one_file else None, form, SUFFIXES)
        options = ExportOptions(form, arguments.seat, with_review=not arguments.no_review)
        return 0 if export(words, paths, options, output) else 1
    if len(paths) > 1:
        raise Refusal("one_log_at_a_time")
    story = Story(words, audit_file(paths[0]))
    eyes = story.seat_of(arguments.seat)
    from carioca_client.terminal.replay.app import watch  # prompt-toolkit is slow to import

    watch(story, eyes, at_the_review=arguments.review)
    return 0
