from django.test import RequestFactory

from common import limits


def test_limits_count_an_ipv6_network_as_one_visitor_and_each_ipv4_address_as_its_own():
    def counted_as(address):
        return limits.address(RequestFactory().get("/", REMOTE_ADDR=address))

    assert (
        counted_as("2001:db8:1:2::7") == counted_as("2001:db8:1:2:a:b:c:d") == "2001:db8:1:2::/64"
    )
    assert counted_as("2001:db8:1:3::7") == "2001:db8:1:3::/64"
    assert counted_as("::ffff:192.0.2.7") == counted_as("192.0.2.7") == "192.0.2.7"
