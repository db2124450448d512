from contextlib import ExitStack

import pytest

from tests.faults.servers import serving


@pytest.fixture
def serve(transactional_db):
    """`serve(**variables)` starts one more process of the site."""
    with ExitStack() as stack:
        yield lambda **variables: stack.enter_context(serving(**variables))
