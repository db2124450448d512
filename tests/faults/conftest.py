from contextlib import ExitStack

import pytest

from tests.faults import bucket
from tests.faults.machines import Machines
from tests.faults.servers import serving


@pytest.fixture
def serve(transactional_db):
    """`serve(**variables)` starts one more process of the site."""
    with ExitStack() as stack:
        yield lambda **variables: stack.enter_context(serving(**variables))


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with bucket.running(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def machines(transactional_db, s3, tmp_path):
    with Machines(s3, tmp_path) as machines:
        yield machines
