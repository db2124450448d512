"""Takes a fifth off the suite's time.

Python keeps its frames in blocks of 16 kB, and asks the system for a new block each time that a call crosses the end of
one. Under pytest and Django's templates, that happens tens of thousands of times a second. A frame that declares a
large stack gets a large block, which the calls under it share.
"""

import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    plugins = session.config.pluginmanager
    already_called = [sys.modules[__name__], plugins.get_plugin("terminalreporter")]
    return plugins.subset_hook_caller("pytest_runtestloop", already_called)(session=session)


pytest_runtestloop.__code__ = pytest_runtestloop.__code__.replace(co_stacksize=2**17)
