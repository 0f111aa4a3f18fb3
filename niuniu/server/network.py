"""This machine's addresses, read from its interfaces. Nothing here connects to anything."""

import platform
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address, ip_network

import ifaddr

_HOME_NETWORKS = [
    IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
_OTHER_PRIVATE = ("127.0.0.0/8", "169.254.0.0/16", "100.64.0.0/10", "::1", "fe80::/10", "fc00::/7")
_PRIVATE = [*_HOME_NETWORKS, *map(ip_network, _OTHER_PRIVATE)]
"""Python's `is_private` would also pass Teredo and 6to4, which come from the internet."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                rank = next(
                    (i for i, home in enumerate(_HOME_NETWORKS) if address in home),
                    len(_HOME_NETWORKS),
                )
                found.append((adapter.nice_name.lower().startswith(_VIRTUAL), rank, str(address)))
    return [address for _, _, address in sorted(found)]


def ipv6_addresses() -> list[str]:
    """This machine's IPv6 addresses, in a URL's brackets. Browsers cannot open link-local ones."""
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {IPv6Address(ip[0]) for ip in ips if isinstance(ip, tuple)}
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return [f"[{address}]" for address in sorted(usable, key=lambda a: (a.is_global, a))]


def is_nearby(peer: str) -> bool:
    """Whether it is on a private range, or on one of the networks that this machine is on now."""
    address = ip_address(peer.partition("%")[0])
    if any(address in network for network in _PRIVATE):
        return True
    return any(
        address in ip_network((ip.ip if isinstance(ip.ip, str) else ip.ip[0], prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if (prefix := ip.network_prefix)
    )


def is_wsl_2() -> bool:
    return "microsoft-standard" in platform.release()
