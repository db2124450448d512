import ast
import tomllib

import pytest
from babel.messages.catalog import Catalog
from django.conf import settings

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


def test_no_message_hides_in_an_f_string():
    """xgettext does not look inside one, so its Spanish would never be missed."""
    packages = tomllib.loads((settings.ASSETS_DIR / "pyproject.toml").read_text())["tool"]["mypy"]["files"]
    paths = [path for package in packages for path in (settings.ASSETS_DIR / package).rglob("*.py")]
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in paths
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and (ast.unparse(call.func) == "_" or "gettext" in ast.unparse(call.func))
    ]
    assert (len(paths) > 100, hidden) == (True, [])
