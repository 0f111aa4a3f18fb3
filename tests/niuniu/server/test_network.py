from types import SimpleNamespace

import pytest

from niuniu.server import network


@pytest.mark.parametrize(
    ("peer", "is_answered"),
    {
        **dict.fromkeys(("127.0.0.1", "::1", "10.9.8.7", "192.168.5.5", "fd12::5"), True),
        **dict.fromkeys(("fe80::1%wlan0", "2001:db8:1:2::99", "203.0.113.200"), True),
        **dict.fromkeys(("2001:db8:1:3::99", "198.51.100.1", "2001::5", "2002:cb00::1"), False),
    }.items(),
)
def test_the_home_network_is_the_private_ranges_and_the_machines_own(
    monkeypatch, peer, is_answered
):
    ips = [
        SimpleNamespace(ip=("2001:db8:1:2::7", 0, 0), network_prefix=64),
        SimpleNamespace(ip="203.0.113.7", network_prefix=24),
        SimpleNamespace(ip="192.0.2.1", network_prefix=0),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert network.is_nearby(peer) is is_answered
