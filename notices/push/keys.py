"""The site's key, and the header that proves it to a push service (VAPID, RFC 8292)."""

from datetime import datetime
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from notices.outbox import hosts
from notices.push.models import SigningKey

HOUR = 3600
# Services refuse more than 24 hours, by their own clock.
TOKEN_HOURS = 12


def private_key() -> str:
    """It is made on first use."""
    return SigningKey.objects.get_or_create(pk=1, defaults={"pem": _generate})[0].pem


def _generate() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())


def public_key() -> str:
    """In the form that a browser takes as `applicationServerKey`."""
    key = Vapid.from_pem(private_key().encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(endpoint: str, now: datetime) -> str:
    # The site's own address is its contact, so the owner has none to give.
    contact = f"https://{urlsplit(settings.PRINTED_URL).hostname}"
    return _signed(private_key(), f"https://{hosts.host_of(endpoint)}", contact, int(now.timestamp()) // HOUR)


# Apple asks for no more than one new token an hour.
@lru_cache(maxsize=64)
def _signed(pem: str, audience: str, contact: str, hour: int) -> str:
    signer = Vapid(Vapid.from_pem(pem.encode()).private_key, conf={"no-strict": True})
    return str(signer.sign({"aud": audience, "sub": contact, "exp": (hour + TOKEN_HOURS) * HOUR})["Authorization"])
