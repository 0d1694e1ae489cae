"""IP addresses and ranges, as staff type them and as connections report them."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from game.refusal import Refusal
from game.text import excerpt

type Network = IPv4Network | IPv6Network

_MAPPED = IPv6Network("::ffff:0:0/96")
_SUBSCRIBER = 64
"""One IPv6 connection has a whole range of this prefix, and moves about in it."""
_WIDEST = {4: 8, 6: 16}


def address(text: str) -> IPv4Address | IPv6Address | None:
    """A connection's address, if it is one. An IPv4 address that is mapped into IPv6 counts as IPv4."""
    try:
        found = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return found.ipv4_mapped or found if isinstance(found, IPv6Address) else found


def around(text: str) -> Network | None:
    """The narrowest range that keeps out whoever is at an address."""
    if (found := address(text)) is None:
        return None
    return ip_network(f"{found}/{_SUBSCRIBER if found.version == 6 else 32}", strict=False)


def parse(typed: str) -> Network:
    """An address, or a range in CIDR notation."""
    if single := around(typed):
        return single
    try:
        network = ip_network(typed, strict=False)
    except ValueError:
        raise Refusal(
            f"'{excerpt(typed)}' is not an address or a range. Write one like 203.0.113.7, 203.0.113.0/24 or "
            "2001:db8::/48."
        ) from None
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        first = int(network.network_address) - int(_MAPPED.network_address)
        network = IPv4Network((first, network.prefixlen - _MAPPED.prefixlen))
    if network.prefixlen < (widest := _WIDEST[network.version]):
        raise Refusal(
            f"A range wider than /{widest} would keep out much of the world. To let nobody new in, type "
            "'tune game.signups = off'."
        )
    return network


def holds(network: Network, text: str) -> bool:
    return (found := address(text)) is not None and found in network
