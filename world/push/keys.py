"""The key with which the game signs its pushes (VAPID, RFC 8292)."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from world.core.transactions import Cached, transaction
from world.models import PushKey

private = Cached(lambda: PushKey.objects.values_list("private", flat=True).first() or "")
"""In PEM; empty until `make_if_lacking` has run."""


def make_if_lacking() -> None:
    if not private():
        key = ec.generate_private_key(ec.SECP256R1())
        pem = key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        with transaction():
            PushKey.objects.create(private=pem.decode())
            private.changed()


def public() -> str:
    """As a browser takes it, for `applicationServerKey`."""
    if not private():
        return ""
    key = serialization.load_pem_private_key(private().encode(), None).public_key()
    point = key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
