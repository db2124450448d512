import gc

from django.urls import get_resolver


def warm_up() -> None:
    """Load the views before the first request. They live to the end, so the collector may leave them alone."""
    get_resolver().check()
    gc.freeze()
    # A page makes some thousands of objects, nearly all freed as it ends.
    gc.set_threshold(20_000)
