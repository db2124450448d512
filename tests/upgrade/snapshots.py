"""What an upgrade must leave the same. Old releases run this file too, so it imports nothing of Candil."""

import ast
import hashlib
import inspect
import re
from pathlib import Path

from bs4 import BeautifulSoup
from django.conf import settings
from django.db.migrations.loader import MigrationLoader

PASSWORD = "una vela en la ventana"
DRAFT = "Aún no he terminado zqxdraft"


def reading(status, body):
    """What a reader gets from an address, less the site's own wording and layout, which may change."""
    if status != 200:
        return {"status": status}
    if body.startswith(b"RIFF"):
        return {"picture": True}
    html = body.decode()
    page = BeautifulSoup(html, "html.parser")

    def texts(selector):
        return [" ".join(found.get_text().split()) for found in page.select(selector)]

    found = {
        # Every secret is a word that starts like this: see tests/leaks/plot.py.
        "secrets": sorted(set(re.findall(r"\bzqx[a-z]+", html))),
        "speakers": texts(".byline h2"),
        "dice": texts(".roll summary .die"),
        "outcomes": texts(".roll-outcome"),
        "voided": texts(".roll-void .roll-title q"),
        "reasons": texts("li.panel q"),
    }
    for card in page.select(".roll"):
        card.extract()
    found["words"] = texts(".prose")
    return {name: value for name, value in found.items() if value}


class _WithoutImportPaths(ast.NodeTransformer):
    def visit_Attribute(self, node):
        return ast.Name(node.attr)

    def visit_Import(self, node):
        return None

    visit_ImportFrom = visit_Import


def migration_digests():
    """A digest of each of Candil's migrations. Moving what a migration imports does not change it."""
    root = Path(settings.PACKAGE_DIR).parent
    digests = {}
    for (app, name), migration in sorted(MigrationLoader(None).disk_migrations.items()):
        path = Path(inspect.getfile(type(migration)))
        if path == root.joinpath(*migration.__module__.split(".")).with_suffix(".py"):
            code = _WithoutImportPaths().visit(ast.parse(path.read_text(encoding="utf-8")))
            code.body = [statement for statement in code.body if not isinstance(statement, ast.Expr)]
            digests[f"{app}.{name}"] = hashlib.sha256(ast.unparse(code).encode()).hexdigest()[:16]
    return digests
