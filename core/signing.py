import hashlib
import hmac

from django.conf import settings


def secret_digest(purpose: str, text: str) -> str:
    """A name for the text that only this site can work out. Addresses hold these, so the recipe must not change."""
    key = hashlib.sha256((purpose + settings.SECRET_KEY).encode()).digest()
    return hmac.new(key, text.encode(), "sha256").hexdigest()
