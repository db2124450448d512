import csv
import io
import os
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from django.utils import translation

from tests.site import CANDIL
from transfer.spreadsheet.dates import read_dates
from transfer.spreadsheet.problems import AmbiguousDates, SheetError
from transfer.spreadsheet.sheets import read_sheet

SAMPLE = Path(__file__).with_name("posts.csv")
HEADER, *ROWS = csv.reader(io.StringIO(SAMPLE.read_text(encoding="utf-8")))
MADRID = ZoneInfo("Europe/Madrid")


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")


def as_xlsx(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(data):
    return [replace(entry, row="") for entry in read_sheet(data, MADRID).entries]


def test_a_clean_file():
    assert [(e.scene, e.moment, e.name, e.text) for e in read(SAMPLE.read_bytes())][:2] == [
        ("El faro", datetime(2024, 3, 1, 17, 30, tzinfo=UTC), "", "Llueve, y el faro está apagado.\nNadie contesta."),
        ("El faro", datetime(2024, 3, 2, 8, 10, tzinfo=UTC), "Ana", '—¿Quién va? Dijo "ábreme"; nada más.'),
    ]


DATED = [[scene, datetime.fromisoformat(when), *rest] for scene, when, *rest in ROWS]
SAME = {
    "semicolons in ANSI": as_csv([HEADER, *ROWS], "cp1252", delimiter=";"),
    "an old Mac": as_csv([HEADER, *ROWS], "mac_roman", lineterminator="\r", quoting=csv.QUOTE_ALL),
    "Unicode text": as_csv([HEADER, *ROWS], "utf-16", delimiter="\t"),
    "UTF-16 with no mark": as_csv([HEADER, *ROWS], "utf-16-le"),
    "bars and a mark": as_csv([HEADER, *ROWS], "utf-8-sig", delimiter="|"),
    "a title and gaps": as_csv(
        [["sep=;"], ["Escena, y otras cosas"], [], HEADER, *ROWS[:2], [""] * 4, *ROWS[2:]], delimiter=";"
    ),
    "in English": as_csv([["Thread title", " POST DATE ", "Character name", "Message"], *ROWS]),
    "other columns": as_csv([["Post id", "Autor", *HEADER[::-1]], *(["7", "marta", *row[::-1]] for row in ROWS)]),
    "two files joined": as_csv([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "newest first": as_csv([HEADER, *ROWS[::-1]]),
    "the scene written once": as_csv([HEADER, ROWS[0], ["", *ROWS[1][1:]], *ROWS[2:]]),
    "names typed loosely": as_csv([HEADER, *ROWS[:3], ["la  senal", ROWS[3][1], "ANA. ", "'" + ROWS[3][3]]]),
    "day first": as_csv([HEADER, *([a, f"{when:%d/%m/%y %H:%M}", *rest] for a, when, *rest in DATED)]),
    "month first": as_csv([HEADER, *([a, f"{when:%m/%d/%Y %I:%M %p}", *rest] for a, when, *rest in DATED)]),
    "a workbook": as_xlsx([["Notas"]], [["Mi partida"], [], HEADER, *DATED[:2]], [HEADER, *DATED[2:]]),
    "the hour apart": as_xlsx(
        [[*HEADER, "Hora"], *([a, w.date(), *rest, time(w.hour, w.minute)] for a, w, *rest in DATED)]
    ),
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_files_as_people_save_them_read_as_a_clean_one(data):
    assert read(data) == read(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    "typed",
    [
        "2024-03-05T18:30:00",
        "2024/3/5 18:30",
        "2024-03-05T17:30:00.000Z",
        "2024-03-05 12:30 -0500",
        "05.03.2024 18.30",
        "5-3-24, 6:30 p. m.",
        "martes, 5 de marzo de 2024 a las 18:30 h",
        "Mar Mar 05, 2024 6:30 pm",
        "Tue, 05 Mar 2024 17:30:00 GMT",
        "March 5th, 2024 at 6:30PM",
        "18h30 5-mar-24",
        "20240305T183000",
        "45356,7708333333",
        1709659800,
    ],
)
def test_a_date_in_any_spelling(typed):
    assert read_dates([("2", typed)], MADRID, "day") == [datetime(2024, 3, 5, 18, 30, tzinfo=MADRID)]


def test_dates_that_nothing_settles_are_asked_about():
    cells = [("2", "03/03/2024"), ("3", "01/02/2024")]
    with pytest.raises(AmbiguousDates, match="Fila 3: «01/02/2024»"):
        read_dates(cells, UTC, None)
    assert [read_dates(cells, UTC, order)[1].month for order in ("day", "month")] == [2, 1]


def with_row(*cells):
    return as_csv([HEADER, ROWS[0], cells])


REFUSED = {
    "no header": (as_csv(ROWS), "Missing: scene, date, character and text"),
    "a column short": (as_csv([HEADER[1:], *ROWS]), "Missing: scene\\."),
    "only a header": (as_csv([HEADER]), "no posts"),
    "not a date": (with_row("A", "ayer", "Ana", "Hola"), "Row 3: “ayer” is not a date"),
    "no such day": (with_row("A", "31/02/2024", "Ana", "Hola"), "Row 3: “31/02/2024” is not a date"),
    "no date": (with_row("A", "", "Ana", "Hola"), "Row 3: it has no date"),
    "both orders": (as_csv([HEADER, ["A", "25/3/24", "", "a"], ["A", "3/26/24", "", "b"]]), "Row 3.*other way round"),
    "no scene": (as_csv([HEADER, ["", *ROWS[0][1:]]]), "Row 2: it has no scene"),
    "a bare comma": (with_row("A", "2024-03-01", "Ana", "Hola", " Luis"), "Row 3: it has more cells"),
    "an open quotation": (
        as_csv([HEADER]) + b'A,2024-03-01,Ana,"Hola\nA,2024-03-02,Ana,Adi\xc3\xb3s\n',
        "Row 2: a quot",
    ),
    "too long": (with_row("A", "2024-03-01", "Ana", "a" * 200_000), "Row 3.*more than 100000"),
    "an old workbook": (b"\xd0\xcf\x11\xe0" + bytes(99), "not a CSV or an XLSX"),
    "a PDF": (b"%PDF-1.7\nescena,fecha,personaje,texto", "not a CSV or an XLSX"),
    "half a workbook": (as_xlsx([HEADER, *DATED])[:900], "not a CSV or an XLSX"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused_with_its_row(data, cause):
    with translation.override("en"), pytest.raises(SheetError, match=cause):
        read(data)


def test_a_dry_run_prints_what_it_read_and_needs_no_site(tmp_path):
    env = os.environ | {"CANDIL_DATA": str(tmp_path / "site"), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [*CANDIL, "import-posts", SAMPLE, "--dry-run"], env=env, capture_output=True, encoding="utf-8"
    )
    assert "La señal | 2024-03-25 21:05 | Íñigo\n    [b]¡Atrás![/b]\n" in done.stdout, done.stderr
    assert done.stdout.endswith("Posts: 4. Scenes: 2. Characters: 2.\n")
    assert list(tmp_path.iterdir()) == []
