import queue
import sys
from threading import Thread

from carioca_client.cli.gateway_screen import _read_lines
from carioca_client.words.typed_cards import MAX_TYPED


def test_a_long_line_is_one_command(tmp_path, monkeypatch):
    address = f"far https://{'a' * 200}.example"
    typed = tmp_path / "typed"
    typed.write_text(f"{address}\n{'ñ' * MAX_TYPED}quit\nSur\n", "utf-8")
    lines = queue.SimpleQueue()
    with typed.open() as keyboard:
        monkeypatch.setattr(sys, "stdin", keyboard)
        reader = Thread(target=_read_lines, args=(lines,))
        reader.start()
        reader.join()
    assert [lines.get() for _ in range(lines.qsize())] == [address, "ñ" * MAX_TYPED, "Sur"]
