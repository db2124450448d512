"""Text and files far past their limits."""

from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

TEXT = "Un año <largo> & 100% añil + más. " * 80_000
HANDED_BACK = TEXT.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</textarea>"
FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(("name", "multipart"), [("Ana", False), ("Ana", True), ("anonymous", False)])
def test_text_far_past_its_limit_is_refused_and_handed_back(table, name, multipart):
    fields, client = {"text": TEXT, "password": "x" * 100}, table.client(name)
    refused = client.post(table.url("reply"), *([fields] if multipart else [urlencode(fields), FORM]))
    assert refused.status_code == 413
    assert ("demasiado largo" in refused.text, HANDED_BACK in refused.text, "xxx" in refused.text) == (
        True,
        True,
        False,
    )


def test_the_composers_script_is_told_the_limit(table):
    refused = table.client("Ana").post(table.url("reply"), {"text": TEXT}, headers={"Accept": "application/json"})
    assert (refused.status_code, "caracteres" in refused.json()["error"]) == (413, True)


@pytest.mark.parametrize("multipart", [False, True])
def test_text_too_long_to_hand_back_is_still_refused_clearly(table, settings, multipart):
    fields = {"text": "a" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)}
    refused = table.client("Ana").post(table.url("reply"), *([fields] if multipart else [urlencode(fields), FORM]))
    assert (refused.status_code, "Vuelve atrás" in refused.text) == (413, True)


def test_a_large_file_is_judged_by_its_own_field(table):
    refused = table.client("Ana").post(table.url("upload"), {"picture": SimpleUploadedFile("a.png", bytes(21 * 2**20))})
    assert "20 MB" in refused.json()["error"]


def test_one_person_cannot_keep_the_site_busy_handing_text_back(table, settings, monkeypatch):
    settings.RATE_LIMITS = {"downloading": 1}
    monkeypatch.setattr("accounts.rates.now", lambda: 0)
    monkeypatch.setattr("accounts.rates._counts", {})
    pages = [table.client("anonymous").post(table.url("reply"), urlencode({"text": TEXT}), FORM) for _ in range(2)]
    assert [(page.status_code, HANDED_BACK in page.text) for page in pages] == [(413, True), (413, False)]
