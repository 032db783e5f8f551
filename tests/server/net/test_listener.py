import errno
import os
import socket

import pytest

from carioca_engine.refusal import Refusal
from carioca_server.cli import in_words
from carioca_server.net.listener import listen


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(errno.EMFILE, os.strerror(errno.EMFILE)), os.strerror(errno.EMFILE)),
        (OSError(errno.EADDRNOTAVAIL, ""), "127.0.0.1"),
        (socket.gaierror(socket.EAI_NONAME, ""), "127.0.0.1"),
    ],
)
def test_only_a_wrong_address_is_blamed_on_the_address(error, told, monkeypatch, tmp_path):
    def fail(*arguments, **keywords):
        raise error

    monkeypatch.setattr(socket, "create_server", fail)
    with pytest.raises(Refusal) as refused:
        listen("127.0.0.1", 0)
    assert (refused.value.code == "bad_host") == (told == "127.0.0.1")
    assert told in in_words(refused.value, tmp_path)
