"""Finding a client's address, with or without a proxy in front."""

from server.site import Site


def client_address(site: Site, peer: str, forwarded_for: str | None) -> str:
    """Behind a proxy, the last X-Forwarded-For entry is the one that the proxy itself wrote."""
    if site.public_url and forwarded_for:
        return forwarded_for.rpartition(",")[2].strip()[:45]
    return peer
