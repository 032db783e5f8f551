"""Which of this computer's addresses goes in the QR code."""

import ifaddr
import pytest

from carioca_protocol.system.interfaces import network_addresses

WINDOWS = {
    "Tailscale Tunnel": "100.101.102.103",
    "TAP-Windows Adapter V9": "10.8.0.6",
    "Cisco AnyConnect Secure Mobility Client Adapter": "192.168.200.4",
    "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
    "Realtek PCIe GbE Family Controller": "169.254.7.7",
    "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20",
}
LINUX = {"lo": "127.0.0.1", "eth0": "203.0.113.9", "docker0": "172.17.0.1", "wlan0": "10.0.0.8"}


@pytest.mark.parametrize(
    ("adapters", "ranked"),
    [
        (WINDOWS, "192.168.1.20 192.168.137.1 192.168.200.4 10.8.0.6 100.101.102.103"),
        (LINUX, "10.0.0.8 203.0.113.9"),
        ({"docker0": "172.17.0.1"}, "172.17.0.1"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_home_network_comes_first_and_the_hotspot_is_kept(adapters, ranked, monkeypatch):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network_addresses() == ranked.split()
