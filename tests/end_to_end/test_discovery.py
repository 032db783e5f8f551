"""Whatever listens everywhere or multicasts runs inside namespaces that reach only each other."""

import subprocess
import sys

import pytest

from tests.support.namespaces import HIDDEN_ADDRESS, HOST_ADDRESS, ip
from tests.support.processes import assert_one_clear_line, line_matching, outcome, run, started

QUICK_GAME = ("--name", "Sur", "--table", "t", "--rules", "corta", "--autoplay", "medium")


def test_with_no_address_a_guest_finds_a_server_that_was_given_no_settings(lan, tmp_path):
    with started("carioca-server", "--bot-delay", 0, home=tmp_path / "a", within=lan[0]) as server:
        assert line_matching(server, r"carioca-client (\S+)") == f"{HOST_ADDRESS}:7474"
        fingerprint = line_matching(server, r"fingerprint: (\S+)")
        result = run("carioca-client", *QUICK_GAME, "--bots", 1, home=tmp_path, within=lan[1])
    assert result.returncode == 0, result.stderr
    assert f"Its fingerprint: {fingerprint}" in result.stdout
    assert "signed log" in result.stdout


@pytest.mark.parametrize("flags", [["--no-advertise"], ["--host", HIDDEN_ADDRESS]])
def test_a_server_is_not_announced_if_told_so_or_where_it_does_not_listen(flags, lan, tmp_path):
    with started("carioca-server", *flags, home=tmp_path / "a", within=lan[0]) as server:
        line_matching(server, r"(fingerprint)")
        result = run("carioca-client", *QUICK_GAME, home=tmp_path, within=lan[1])
    assert_one_clear_line(result, "No server was found", "after the same command", "192.168")


def test_the_host_keeps_their_own_seat_when_their_address_goes(lan, tmp_path):
    flags = (*QUICK_GAME, "--players", 2, "--bots", 1, "--bot-delay", 0, "--no-advertise")
    with started("carioca", "host", *flags, home=tmp_path, within=lan[0]) as host:
        assert line_matching(host, r"carioca-client (\S+)") == f"{HOST_ADDRESS}:7474"
        assert ip(f"-n {lan[0][-1]} address flush scope global")
        result = outcome(host)
    assert result.returncode == 0, result.stderr
    assert "signed log" in result.stdout
    assert "Reconnecting" not in result.stdout


def test_a_server_is_found_again_after_its_address_changes(lan, tmp_path):
    with started("carioca-server", "--bot-delay", 0, home=tmp_path / "a", within=lan[0]) as server:
        line_matching(server, r"(fingerprint)")
        assert ip(f"-n {lan[0][-1]} address flush dev eth0")
        assert ip(f"-n {lan[0][-1]} address add 10.77.0.9/24 dev eth0")
        line_matching(server, r"(carioca-client 10.77.0.9:7474)")
        result = run("carioca-client", *QUICK_GAME, "--bots", 1, home=tmp_path, within=lan[1])
    assert result.returncode == 0, result.stderr
    assert "10.77.0.9:7474" in result.stdout


def test_every_ipv6_interface_includes_the_ipv4_addresses_that_guests_are_shown(lan, tmp_path):
    flags = (*QUICK_GAME, "--players", 2, "--host", "::", "--no-advertise")
    knock = f"for port in 7474, 7475, 7476: socket.create_connection(('{HOST_ADDRESS}', port), 5)"
    with started("carioca", "host", *flags, home=tmp_path, within=lan[0]) as host:
        assert line_matching(host, r"carioca-client (\S+)") == f"{HOST_ADDRESS}:7474"
        command = [*lan[1], sys.executable, "-c", f"import socket\n{knock}"]
        guest = subprocess.run(command, capture_output=True)
    assert guest.returncode == 0, guest.stderr
