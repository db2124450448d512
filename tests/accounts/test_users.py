import pytest
from django.db import IntegrityError

from tests.accounts.factories import UserFactory


def test_names_that_differ_only_in_case_are_one_name(db):
    UserFactory(username="Íñigo")
    with pytest.raises(IntegrityError):
        UserFactory(username="íÑIGO")
