import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transfer.decoding import CSV_ENCODINGS, decode

SHORT = ["Íñigo", "Adiós", "¿Y?", "¡Ya!", "Él", "Ñ", "pingüino", "«No»", "—dice Ana", "“Sí”…", "1º", "20 €", "plain"]
POSTS = "escena,fecha,personaje,texto\r\nLa señal,2024-03-01,Íñigo,¿Quién va?\r\nLa señal,2024-03-02,Ana,¡Atrás!\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_one_short_line_keeps_its_letters(encoding):
    files = [f'[[case]]\r\nname = "{text}"\r\n' for text in SHORT]
    assert [decode(file.encode(encoding)) for file in files] == files


@pytest.mark.parametrize("encoding", CSV_ENCODINGS)
def test_two_rows_of_a_spreadsheet_keep_their_letters(encoding):
    assert decode(POSTS.encode(encoding), CSV_ENCODINGS) == POSTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    assert decode(("plain " * 50_000 + "Adiós.").encode(encoding)).endswith("Adiós.")


@pytest.mark.parametrize("said", ["<meta charset=windows-1252>", "<meta charset=utf-16>", "# coding: cp1252"])
@pytest.mark.parametrize("rest", ["", ".", " Adiós", " Adiós."])
def test_a_post_that_names_an_encoding_does_not_choose_the_files(said, rest):
    text = f'[{{"text": "{said}{rest}"}}]'
    assert decode(text.encode()) == text


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text())
def test_whatever_an_archive_holds_is_read_back(text):
    written = json.dumps([{"text": text}], ensure_ascii=False)
    assert decode(written.encode()) == written


def test_a_picture_is_not_text():
    with pytest.raises(UnicodeError):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
