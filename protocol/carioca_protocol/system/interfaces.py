"""Where this computer is on its networks."""

import errno
from ipaddress import IPv4Address, IPv4Network

# What binding says of an address that is not here, of a kind that is off, or that lacks its scope.
NOT_AN_ADDRESS_HERE = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL, errno.ENODEV)
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vbox", "vmnet", "vmware", "virtual", "hyper-v")
_HOTSPOT = "wi-fi direct"  # Windows calls its hotspot's adapter virtual, but phones are on it
_TUNNELS = ("tun", "tap", "utun", "ppp", "wg", "ipsec", "zt", "wintun")
_VPNS = ("vpn", "wireguard", "tailscale", "zerotier", "anyconnect", "nordlynx", "tunnel", "pangp")
_HOME_RANGES = [IPv4Network(text) for text in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_SHARED_RANGE = IPv4Network("100.64.0.0/10")  # carriers' and overlay networks', such as Tailscale


def network_addresses() -> list[str]:
    """The IPv4 addresses that another computer could use, the likeliest first.

    With no network there is only the loopback's.
    """
    import ifaddr  # slow to import, and a private server needs none

    found = [
        (adapter.nice_name.lower(), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    ]
    likely = [each for each in found if not _is_unlikely(*each)]
    ranked = sorted(likely or found, key=lambda each: _rank(*each))
    return [str(address) for _, address in ranked] or ["127.0.0.1"]


def _is_unlikely(adapter: str, address: IPv4Address) -> bool:
    is_virtual = any(word in adapter for word in _VIRTUAL) and _HOTSPOT not in adapter
    return is_virtual or address.is_link_local


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, bool, int]:
    """Lower is likelier. A VPN's address may be in a home's range, so its adapter counts first."""
    is_a_vpn = adapter.startswith(_TUNNELS) or any(word in adapter for word in _VPNS)
    ranges = (place for place, network in enumerate(_HOME_RANGES) if address in network)
    return address in _SHARED_RANGE, is_a_vpn, _HOTSPOT in adapter, next(ranges, len(_HOME_RANGES))
