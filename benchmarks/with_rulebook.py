"""`python -m benchmarks.with_rulebook`: a post and the builder with 2,000 entries, over the same with none."""

import sys

from django.test import override_settings
from django.utils.module_loading import import_string

from benchmarks.heavy import throwaway_site

MOST = 1.5


def main() -> None:
    with throwaway_site(), override_settings(ALLOWED_HOSTS=["testserver"], RATE_LIMITS={}):
        ratios = dict(import_string("benchmarks.rulebook.ratios")())
    print(*(f"  {name:<40}{ratio:5.2f}" for name, ratio in ratios.items()), sep="\n")
    sys.exit(max(ratios.values()) > MOST)


if __name__ == "__main__":
    main()
