"""An error as one sentence for the person who ran a command."""

import errno

from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import printable

_FILE_ERRORS = ("ENOENT", "EACCES", "EISDIR", "ENOTDIR", "ENOSPC")


def in_words(words: Words, error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return in_words(words, error.exceptions[0])
    if isinstance(error, Refusal):
        return words.explain(error)
    assert isinstance(error, OSError)
    kind = errno.errorcode.get(error.errno or 0)
    path = printable(str(error.filename or words.say("refused.some_file")))
    key = f"file_{kind}".lower() if kind in _FILE_ERRORS else "file_other"
    return words.say(f"refused.{key}", path=path, reason=printable(error.strerror or str(error)))
