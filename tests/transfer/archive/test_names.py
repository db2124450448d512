import pytest

from tests.table import Table
from tests.transfer.archive.saga import exported, imported


@pytest.mark.usefixtures("db", "uploads")
def test_a_copy_is_numbered_only_beside_a_campaign_of_that_name():
    table = Table("hitos")
    data, name = exported(table.campaign), table.campaign.name
    names = [imported(data, user).name for user in (table.user("GM"), table.user("GM"), None)]
    assert names == [f"{name} (2)", f"{name} (3)", name]
