import pytest
from babel.messages.catalog import Catalog

from candil.management.commands.messages import faults


@pytest.mark.parametrize(
    ("spanish", "count"), [(None, 1), ("", 1), ("Hola, %(nombre)s", 1), ("Hola, %(name)s", 0)], ids=str
)
def test_missing_or_broken_spanish_is_a_fault(spanish, count):
    source, catalogue = Catalog(), Catalog(locale="es")
    source.add("Hello, %(name)s")
    if spanish is not None:
        catalogue.add("Hello, %(name)s", spanish)
    assert len(faults(source, catalogue)) == count
