import csv
import os
import subprocess
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.site import CANDIL
from tests.transfer.past_posts.files import HEADER, ROWS, SAMPLE, as_csv, as_xlsx, as_zip, sheet_of
from transfer.past_posts.problems import AmbiguousDates, SheetError, UnclearLayout
from transfer.past_posts.reading import uploads
from transfer.past_posts.reading.dates import read_dates

MADRID = ZoneInfo("Europe/Madrid")


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def read(data, **answers):
    return [(row.scene, row.moment, row.name, row.found.text) for row in sheet_of(data, zone=MADRID, **answers).rows]


def test_a_clean_file():
    assert read(SAMPLE.read_bytes())[:2] == [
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
    "zipped on a Mac": as_zip({"a/b.csv": as_csv([HEADER, *ROWS]), "__MACOSX/a/._b.csv": b"\0\5", "a/leer.pdf": b""}),
    "two files that overlap": as_zip({"1.csv": as_csv([HEADER, *ROWS[:3]]), "2.xlsx": as_xlsx([HEADER, *DATED[1:]])}),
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
        "05/03/24 18.30",
        "05.03.24 18.30",
        "5 mar 2024 18.30.00",
        "2024-03-05 18:30 UTC+1",
        "2024-03-05 18:30 (GMT+01:00)",
        "2024-03-05 12:30 EST",
        "2024-03-05 17:30 Europe/London",
        "2024-03-05T18:30:00.1230000+01:00",
        "05-Mar-24 06:30 PM",
        "mart, 5 de marzo del 2024, 18:30 hs",
        "Tue Mar 05 2024 18:30:00 GMT+0100 (hora estándar de Europa central)",
    ],
)
def test_a_date_in_any_spelling(typed):
    assert read_dates([("2", typed)], MADRID, "day", []) == [datetime(2024, 3, 5, 18, 30, tzinfo=MADRID)]


def test_dates_that_nothing_settles_are_asked_about():
    cells = [("2", "03/03/2024"), ("3", "01/02/2024")]
    with pytest.raises(AmbiguousDates, match="Row 3: “01/02/2024”"):
        read_dates(cells, UTC, None, [])
    assert [read_dates(cells, UTC, order, [])[1].month for order in ("day", "month")] == [2, 1]


def with_row(*cells):
    return as_csv([HEADER, ROWS[0], cells, ROWS[1]])


LEFT_OUT = {
    "not a date": (with_row("A", "ayer", "Ana", "Hola"), "“ayer” is not a date"),
    "no such day": (with_row("A", "31/02/2024 10:00", "Ana", "Hola"), "“31/02/2024 10:00” is not a date"),
    "no such month": (with_row("A", "2024-25-03", "Ana", "Hola"), "“2024-25-03” is not a date"),
    "a day that might be a year": (with_row("A", "32/01/24", "Ana", "Hola"), "“32/01/24” is not a date"),
    "no year": (with_row("A", "5 mar 18:30", "Ana", "Hola"), "“5 mar 18:30” is not a date"),
    "no date": (with_row("A", "", "Ana", "Hola"), "it has no date"),
    "a bare comma": (with_row("A", "2024-03-01", "Ana", "Hola", " Luis"), "it has more cells"),
    "an open quotation": (with_row("A", "2024-03-01", "Ana", "?").replace(b",?", b',"Hola'), "a quotation mark"),
    "too long": (with_row("A", "2024-03-01", "Ana", "a" * 200_000), "the column “text” has more than 100000"),
}


@pytest.mark.parametrize(("data", "cause"), LEFT_OUT.values(), ids=LEFT_OUT)
def test_a_bad_row_is_named_and_the_rest_are_read(data, cause):
    assert read(data) == read([HEADER, *ROWS[:2]])
    [warning] = sheet_of(data).warnings
    assert warning.startswith(f"Row 3: {cause}")


def test_a_date_the_other_way_round_and_a_spreadsheets_error_are_pointed_out():
    sheet = sheet_of([HEADER, ["A", "25/3/24", "", "#¿NOMBRE?"], ["A", "3/26/24", "", "b"], ["A", "27/3/24", "", "c"]])
    assert [row.moment.day for row in sheet.rows] == [25, 26, 27]
    assert [warning[:18] for warning in sheet.warnings] == ["Row 2: “#¿NOMBRE?”", "Row 3: “3/26/24” h"]


REFUSED = {
    "no header": (as_csv(ROWS), "Missing: scene, date, character and text"),
    "a column short": (as_csv([row[1:] for row in (HEADER, *ROWS)]), "Missing: scene\\."),
    "only a header": (as_csv([HEADER]), "No posts"),
    "no scene": (as_csv([HEADER, ["", *ROWS[0][1:]]]), "Row 2: it has no scene"),
    "an old workbook": (b"\xd0\xcf\x11\xe0" + bytes(99), "not a CSV"),
    "a PDF": (b"%PDF-1.7\nescena,fecha,personaje,texto", "not a CSV"),
    "half a workbook": (as_xlsx([HEADER, *DATED])[:900], "cut short"),
    "half a JSON": (b'{"guild": {"id": ', "cut short"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(SheetError, match=cause):
        read(data)


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 3), ("MAX_UNPACKED_MEGABYTES", 1)])
def test_a_zips_limits_count_the_zips_inside_it(monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    inner = as_zip({"a.png": bytes(2**19 + 1)})
    with pytest.raises(SheetError, match="A zip may hold"):
        read(as_zip({"a.zip": inner, "b.zip": inner}))


@pytest.mark.parametrize("titles", [[["Dónde", "Momento", "Voz", "Qué"]], []], ids=["unknown", "none"])
def test_the_gm_says_which_column_is_which(titles):
    data = as_csv([["Mi partida"], *titles, *ROWS], delimiter=";")
    with pytest.raises(UnclearLayout) as asked:
        read(data)
    found = asked.value.layout.columns
    assert found[2].samples == ["Narrador", "Ana", "Íñigo"]
    roles = dict(zip((column.title for column in found), ("scene", "date", "character", "text"), strict=True))
    assert read(data, columns=roles) == read(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("Quién lo ve", "Eva"),
        ("Visibilidad", "2"),
        ("Texto privado", "Huye"),
        ("Otros", "Ana y Luis"),
        ("Tipo", "Privado"),
        ("Notas", "Sólo para Luis"),
    ],
)
def test_a_left_out_column_that_may_hold_readers_is_asked_about(title, cell):
    rows = [[*HEADER, title], [*ROWS[0], cell], [*ROWS[2], ""]]
    with pytest.raises(UnclearLayout, match=f"“{title}” may say who reads"):
        sheet_of(rows, names={"luis"})
    assert [bool(row.found.to) for row in sheet_of(rows, columns={title: "to"}).rows] == [True, False]
    assert sheet_of(rows, columns={title: "ignore"}).ignored_columns == [title]


def test_numbered_columns_of_readers_make_one_list():
    rows = [[*HEADER, "Destinatario 1", "Destinatario 2"], [*ROWS[0], "Ana", "Luis"], [*ROWS[1], "", ""]]
    assert [row.found.to for row in sheet_of(rows).rows] == [("Ana, Luis",), ()]


def test_the_first_line_of_a_secret_typed_without_quotes_is_not_published():
    sheet = sheet_of("Escena;Fecha;Personaje;Texto;Para\nA;2024-03-01;;Fue él.\nHuye.;Ana\nA;2024-03-02;;Entráis.\n")
    assert [row.found.text for row in sheet.rows] == ["Entráis."]
    assert sheet.warnings[0].startswith("Row 2: it goes on in the next row")


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_zip_that_does_not_give_the_encoding_of_its_names(encoding):
    name = "La señal del río.txt".encode(encoding)
    data = as_zip({"x" * len(name): "Ana\n2024-03-01 10:00\nHola."}).replace(b"x" * len(name), name)
    assert read(data)[0][0] == "La señal del río"


def test_a_worksheet_with_no_header_is_pointed_out():
    [warning] = sheet_of(as_xlsx([HEADER, DATED[0]], DATED[1:])).warnings
    assert "(Sheet1): this worksheet has no header" in warning


def test_other_left_out_columns_stop_nothing():
    rows = [[*HEADER, "Jugador", "Lugar", "Leído"], [*ROWS[1], "Director", "El faro", "Sí"]]
    assert sheet_of(rows).ignored_columns == ["Jugador", "Lugar", "Leído"]


def test_a_workbook_keeps_its_bold_and_its_merged_readers_and_hides_what_it_hid():
    def finish(book):
        sheet = book.worksheets[0]
        sheet["D2"] = CellRichText("No ", TextBlock(InlineFont(b=True), "pa"), "séis")
        sheet["D3"].font = Font(italic=True)
        sheet["E2"] = "Ana"
        sheet.merge_cells("E2:E3")
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["E"].hidden = True
        book.worksheets[1].sheet_state = "hidden"

    data = as_xlsx([[*HEADER, "Para"], *DATED[:3]], [HEADER, DATED[3]], finish=finish)
    sheet = sheet_of(data)
    assert [(row.found.text, row.found.to) for row in sheet.rows] == [
        ("No [b]pa[/b]séis", ("Ana",)),
        (f"[i]{ROWS[1][3]}[/i]", ("Ana",)),
    ]
    assert (len(sheet.hidden_rows), len(sheet_of(data, hidden_rows=True).rows)) == (2, 4)


def test_a_dry_run_prints_what_it_read_and_needs_no_site(tmp_path):
    env = os.environ | {"CANDIL_DATA": str(tmp_path / "site"), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [*CANDIL, "import-posts", SAMPLE, "--dry-run"], env=env, capture_output=True, encoding="utf-8"
    )
    assert "La señal | 2024-03-25 21:05 | Íñigo\n    [b]¡Atrás![/b]\n" in done.stdout, done.stderr
    assert done.stdout.endswith("Posts: 4. Scenes: 2. Characters: 2.\n")
    assert list(tmp_path.iterdir()) == []
