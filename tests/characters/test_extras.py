import pytest

from characters.rehearsal import CastError
from tests.table import Table


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"fuerza": 6}, "strength: "),
        ({"npc": True, "fuerza": 21}, "strength: "),
        ({"npc": True, "pools": "Ataque 5, Sigilo"}, "pools: .Sigilo."),
        ({"npc": True, "immune": ["frío"]}, "immune: .frío."),
    ],
)
def test_what_a_sheet_does_not_take(db, keys, said):
    with pytest.raises(CastError, match=said):
        Table("wod", {"Ogro": keys})
