import gc
import os

import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone, translation

pytest_plugins = ["tests.blank_site", "tests.deep_stacks", "tests.table", "tests.notices.services"]

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


def pytest_collection_finish():
    """What is loaded by now lives to the end, and the collector would keep going through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _nothing_left_over():
    """A request leaves its language and zone active in the thread, and its rate limits in the cache."""
    with translation.override(settings.LANGUAGE_CODE), timezone.override(None):
        yield
    cache.clear()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    """CI has everything that the suite needs, so a skip there means that something went untested."""
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[2]}"
    return report
