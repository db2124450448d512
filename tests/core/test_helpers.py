from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone, translation

from core import filters
from core.signing import secret_digest
from core.text import capfirst, truncated


@pytest.mark.parametrize(
    ("text", "cut"), [("", ""), ("Inés", "Inés"), ("Ine\u0301s", "Inés"), ("Ine\u0301s Paz", "Iné…"), (12345, "123…")]
)
def test_a_cut_text_keeps_within_its_length_and_keeps_its_accents(text, cut):
    assert truncated(text, 4) == cut


def test_only_the_first_letter_changes():
    assert [capfirst(text) for text in ("", "ánimo de PNJ")] == ["", "Ánimo de PNJ"]


def test_filters_speak_the_readers_language_and_give_plain_text():
    late = datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
    with translation.override("es"), timezone.override("Asia/Tokyo"):
        assert filters.date_format(late) == "1 mar 2026"
        assert filters.timesince(timezone.now() - timedelta(hours=50)) == "2\xa0días, 2\xa0horas"
        assert filters.filesizeformat(1536) == "1,5\xa0KB"
        assert type(filters.filesizeformat(1)) is str
    with translation.override("en"):
        assert filters.intcomma(50_000) == "50,000"


def test_paragraphs_are_escaped_once():
    assert filters.linebreaks("<b> & c\r\nd\n\ne") == "<p>&lt;b&gt; &amp; c<br>d</p>\n\n<p>e</p>"


def test_a_digest_is_the_one_that_addresses_already_hold(settings):
    settings.SECRET_KEY = "clave"
    assert secret_digest("notice", "7 1.5") == "98fbbb1f40d402e25023c102e0aaa0d42fd521db137ec9ad3143ab0c2d30a7a8"
