"""Files as groups bring them, and the ways of sending them."""

import csv
import io
import json
import re
import tempfile
import zipfile
from datetime import UTC
from pathlib import Path

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from posts.writing.plan import vocabulary
from tests.jobs.worker import awaited
from transfer.past_posts.actions import import_posts
from transfer.past_posts.converted import convert_rows
from transfer.past_posts.pictures import Pictures
from transfer.past_posts.plans import Plan, keys_by_name
from transfer.past_posts.reading import read_sheet

SAMPLE = Path(__file__).with_name("posts.csv")
HEADER, *ROWS = csv.reader(io.StringIO(SAMPLE.read_text(encoding="utf-8")))


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")


def as_xlsx(*sheets, finish=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    finish(book)
    book.save(file)
    return file.getvalue()


def as_zip(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def discord_json(*messages, **channel):
    """Each message is its author's name, its content, and any other keys."""
    written = [
        {
            "id": f"{channel.get('id', 9)}{at}",
            "type": "Default",
            "timestamp": f"2023-05-06T20:{at:02}:30.5+02:00",
            "content": content,
            "author": {"id": "7", "name": name},
        }
        | (more[0] if more else {})
        for at, (name, content, *more) in enumerate(messages)
    ]
    return json.dumps({"guild": {}, "channel": {"id": "9", "name": "muelle"} | channel, "messages": written}).encode()


def sheet_of(data, name="", zone=UTC, names=(), **answers):
    data = as_csv(data) if isinstance(data, list) else data.encode() if isinstance(data, str) else data
    return read_sheet(io.BytesIO(data), name, zone, answers, names)


def bring(table, data, name="a.csv", *, choices=None, **answers):
    """Import rows or bytes. Returns how many posts were added and corrected, and the warnings."""
    gm = table.viewer("GM")
    sheet = sheet_of(data, name, names=keys_by_name(gm), **answers)
    with tempfile.TemporaryDirectory() as folder:
        pictures = Pictures(sheet.pictures, Path(folder))
        past_posts = convert_rows(sheet, vocabulary(table.campaign.system), pictures, keys_by_name(gm))
        warnings = sheet.warnings + Plan(gm, past_posts, choices or {}).warnings
        outcome = import_posts(gm, past_posts, pictures, name, choices=choices)
    return outcome.added, outcome.corrected, warnings


def send(table, rows=None, **fields):
    """The GM's client, the address of the preview, and the preview."""
    client, fields = table.client("GM"), fields or {"sheet": SimpleUploadedFile("a.csv", as_csv(rows))}
    page = awaited(client, client.post(reverse("transfer:upload_posts", args=[table.campaign.key]), fields))
    return client, page.request["PATH_INFO"], page.text


def seen(page):
    return {"seen": re.search(r'name="seen" value="(\w+)"', page)[1]}
