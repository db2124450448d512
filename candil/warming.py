import gc

from django.urls import reverse


def warm_up() -> None:
    """Load the views before the first request. They are never freed, so the garbage collector can skip them."""
    reverse("health")
    gc.freeze()
    # A page makes some thousands of objects, nearly all freed as it ends.
    gc.set_threshold(20_000)
