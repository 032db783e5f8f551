import tracemalloc
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from carioca_engine.contracts import MAX_CODE_LENGTH
from carioca_engine.moves import Discard, LayDown
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.rules.ruleset import BY_HAND, MAX_HANDS, MAX_RULES_NAME
from carioca_engine.wilds import MAX_WILD
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.frames import (
    MAX_CLIENT_FRAME,
    MAX_SERVER_FRAME,
    PAGE_BYTES,
    FrameReader,
    frame,
    pages,
)
from tests.support import mutations

REQUESTS = st.one_of(
    st.just(requests.Ping()),
    st.builds(requests.Chat, st.text(max_size=200)),
    st.builds(requests.Play, st.integers(0, 2**40), st.builds(Discard, st.integers(0, 52))),
    st.just(requests.Play(3, LayDown("TT", ((1, 14, 27), (2, 15, 52))))),
    st.builds(requests.Commit, st.integers(0, 30), st.binary(min_size=32, max_size=32)),
    st.sampled_from([requests.Create("mesa", preset(name)) for name in PRESETS]),
)


def reader():
    return FrameReader(requests.DECODER, MAX_CLIENT_FRAME)


@given(st.lists(REQUESTS, max_size=6), st.sampled_from([1, 2, 3, 5, 64, 10**6]))
def test_messages_come_out_whole_and_in_order_however_their_bytes_are_split(sent, size):
    data, one = b"".join(map(frame, sent)), reader()
    pieces = (data[start : start + size] for start in range(0, len(data), size))
    assert [message for piece in pieces for message in one.feed(piece)] == sent


@given(REQUESTS, st.integers(0, 2**32))
def test_a_spoilt_frame_is_refused_or_is_a_message_that_could_have_been_sent(request, seed):
    rng = Random(seed)
    for _ in range(20):
        with suppress(Refusal):
            (read,) = reader().feed(mutations.spoilt(rng, request))
            assert reader().feed(frame(read)) == [read]


@given(st.binary(max_size=60), st.booleans())
def test_any_bytes_give_messages_or_a_refusal_that_repeats_none_of_them(data, framed):
    try:
        outcome = reader().feed(mutations.framed(data) if framed else data)
    except Refusal as refusal:
        outcome = str(refusal)
    refusals = ("bad_message {}", f"frame_too_large {{'limit': {MAX_CLIENT_FRAME}}}")
    assert outcome in refusals or all(isinstance(it, requests.Request) for it in outcome)


def test_a_frame_at_the_limit_is_read_and_one_byte_more_is_refused_at_once():
    largest = requests.Chat("a" * (MAX_CLIENT_FRAME - 9))
    assert len(frame(largest)) == 4 + MAX_CLIENT_FRAME
    assert reader().feed(frame(largest)) == [largest]
    with pytest.raises(Refusal, match="frame_too_large"):
        reader().feed((MAX_CLIENT_FRAME + 1).to_bytes(4))


@pytest.mark.parametrize("decoder", [requests.DECODER, messages.DECODER])
@pytest.mark.parametrize(
    "opening", [b"", b"\x92\xa7welcome", b"\x93\xa4play\x00", b"\x93\xa6create\xa1a"]
)
def test_claimed_sizes_and_depths_allocate_next_to_nothing(decoder, opening):
    tracemalloc.start()
    try:
        for body in (*mutations.ODD_BODIES, b"\x91" * 60_000, b"\xdd\x00\xff\xff\xff" * 9):
            with pytest.raises(Refusal):
                FrameReader(decoder, MAX_SERVER_FRAME).feed(mutations.framed(opening + body))
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", [1, PAGE_BYTES, PAGE_BYTES + 1, 3 * PAGE_BYTES])
def test_a_long_history_travels_in_pages_that_each_fit_a_frame(size):
    log, cards = Random(size).randbytes(size), bytes(size - 1)
    data = b"".join(frame(messages.History(*parts, more)) for parts, more in pages(log, cards))
    got = FrameReader(messages.DECODER, MAX_SERVER_FRAME).feed(data)
    assert (b"".join(it.log for it in got), b"".join(it.cards for it in got)) == (log, cards)
    assert [it.more for it in got] == [True] * (len(got) - 1) + [False]


@pytest.mark.parametrize(
    "fields",
    [
        ["said", "Sur\x1b[2J", "hola", False],
        ["said", "Sur", "a" * 201, False],
        ["refused", "{code}", {}],
        ["welcome", [[bytes(16), "me\u202esa", 0, False, False]]],
        ["pong", 1],
    ],
)
def test_a_message_that_could_disturb_a_screen_is_not_read(fields):
    with pytest.raises(Refusal, match="bad_message"):
        FrameReader(messages.DECODER, MAX_SERVER_FRAME).feed(frame(fields))


def test_the_longest_rules_fit_in_a_clients_frame():
    longest = structs.replace(
        preset("chilena"),
        name="ñ" * MAX_RULES_NAME,
        hands=("T" * MAX_CODE_LENGTH,) * MAX_HANDS,
        values=(500,) * 14,
        wild=("10H",) * MAX_WILD,
        starting_scores=(-99_999,) * 8,
        **dict.fromkeys(BY_HAND, ("half",) * MAX_HANDS),
    )
    defaults = {
        it.name: 500 for it in structs.fields(longest) if getattr(longest, it.name) is it.default
    }
    assert (
        len(msgspec.msgpack.encode(structs.replace(longest, **defaults))) < MAX_CLIENT_FRAME - 300
    )  # a table's other details
