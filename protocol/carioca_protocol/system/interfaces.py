"""Where this computer is on its networks."""

import errno
import ipaddress

# What binding says of an address that is not here, of a kind that is off, or that lacks its scope.
NOT_AN_ADDRESS_HERE = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL, errno.ENODEV)
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vbox", "vmnet", "vmware", "virtual", "hyper-v")


def network_addresses() -> list[str]:
    """The IPv4 addresses that another computer could use, or with no network the loopback's."""
    import ifaddr  # slow to import, and a private server needs none

    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for each in adapter.ips:
            if isinstance(each.ip, str) and not ipaddress.ip_address(each.ip).is_loopback:
                found.append((virtual or ipaddress.ip_address(each.ip).is_link_local, each.ip))
    likely = [address for unlikely, address in found if not unlikely]
    return likely or [address for _, address in found] or ["127.0.0.1"]
