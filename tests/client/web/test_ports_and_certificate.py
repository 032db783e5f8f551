import errno
import os
import socket
import ssl
import stat
from contextlib import ExitStack
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec

from carioca_client.terminal.invitation import qr_rows
from carioca_client.web import certificate, ports
from carioca_client.web.certificate import given_tls, names_in, own_tls
from carioca_client.web.ports import ANY_PORT, open_ports
from carioca_client.web.site import Site
from carioca_engine.refusal import Refusal


@pytest.fixture
def take(tmp_path):
    with ExitStack() as opened:

        def take(wanted, memory="port", keep=True):
            listeners = open_ports("127.0.0.1", wanted, 2, tmp_path / memory)
            numbers = [listener.getsockname()[1] for listener in listeners]
            for listener in listeners:
                opened.enter_context(listener) if keep else listener.close()
            return numbers

        yield take


def test_the_two_ports_are_in_a_row_and_the_same_next_time(take):
    plain, secure = take(ANY_PORT, keep=False)
    assert secure == plain + 1
    assert take(ANY_PORT) == [plain, secure]


def test_if_the_usual_port_is_taken_another_is_used_but_not_for_ever(take, monkeypatch, tmp_path):
    usual = take(ANY_PORT, "other", keep=False)[0]
    monkeypatch.setattr(ports, "USUAL_PORT", usual)
    with socket.create_server(("127.0.0.1", usual + 1)):
        instead = take(None, keep=False)
    assert usual not in instead
    assert take(None, keep=False) == instead
    os.utime(tmp_path / "port", (0, 0))
    assert take(None)[0] == usual


def test_a_port_asked_for_by_number_is_refused_if_taken(take):
    with pytest.raises(Refusal, match="web_port_in_use"):
        take(take(ANY_PORT)[1])


@pytest.mark.parametrize(
    ("number", "code"), [(errno.EMFILE, "web_cannot_listen"), (errno.EADDRNOTAVAIL, "web_bad_host")]
)
def test_only_a_wrong_address_is_blamed_on_the_address(take, monkeypatch, number, code):
    def fail(*arguments, **keywords):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(socket, "create_server", fail)
    with pytest.raises(Refusal, match=code):
        take(ANY_PORT)


@pytest.mark.parametrize("garbage", [b"", b"\0\0", b"-5", b"99999999"])
def test_a_damaged_memory_of_the_port_stops_nothing(take, tmp_path, garbage):
    (tmp_path / "port").write_bytes(garbage)
    assert len(take(ANY_PORT)) == 2


def test_the_certificate_is_one_that_phones_take(tmp_path):
    own_tls(tmp_path / "own.pem", ["192.168.1.5"])
    made = x509.load_pem_x509_certificate((tmp_path / "own.pem").read_bytes())
    assert isinstance(made.public_key().curve, ec.SECP256R1)
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=398)
    uses = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(uses) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert stat.S_IMODE((tmp_path / "own.pem").stat().st_mode) == 0o600


def test_the_certificate_is_kept_until_it_no_longer_serves(tmp_path, monkeypatch):
    path = tmp_path / "own.pem"

    def changes_for(*addresses):
        before = path.read_bytes() if path.exists() else b""
        assert isinstance(own_tls(path, list(addresses)), ssl.SSLContext)
        return path.read_bytes() != before

    assert changes_for("192.168.1.5")
    assert not changes_for("192.168.1.5")
    assert changes_for("10.0.0.7")
    assert not changes_for("192.168.1.5")
    path.write_bytes(path.read_bytes()[:-60])
    assert changes_for("10.0.0.7")
    monkeypatch.setattr(certificate, "RENEW_WITHIN", timedelta(days=364))
    assert changes_for("10.0.0.7")


def test_a_certificate_with_another_key_is_refused_by_name(tmp_path):
    one, other = tmp_path / "one.pem", tmp_path / "other.pem"
    for path in (one, other):
        own_tls(path, ["10.0.0.7"])
    assert names_in(one) == ("10.0.0.7",)
    given_tls(one, one)
    with pytest.raises(Refusal, match="web_bad_certificate"):
        given_tls(one, other)


@pytest.mark.parametrize(
    ("site", "addresses"),
    [
        (Site("127.0.0.1", 7475, True), []),
        (Site("192.168.1.5", 7475, True), ["http://192.168.1.5:7475"]),
        (Site("fd00::5", 7475, False), ["http://[fd00::5]:7475"]),
        (Site("10.0.0.7", 80, True, "", ("*.a.test", "b.test")), ["https://b.test:81"]),
        (Site("10.0.0.7", 80, True, "x.a.test", ("*.a.test",)), ["https://x.a.test:81"]),
    ],
)
def test_the_address_that_guests_are_given(site, addresses):
    assert site.for_guests() == addresses


def test_the_longest_link_leaves_room_beside_and_below_it_in_a_small_terminal():
    rows = qr_rows(f"http://192.168.100.100:65000/link#{'x' * 16}")
    assert (len(rows), {len(row) for row in rows}) == (17, {33})
