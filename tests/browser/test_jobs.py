from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.jobs.worker import run_jobs
from tests.table import Table


@pytest.mark.parametrize("scripts", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_the_page_follows_a_job_until_its_file_is_ready(page_of, scripts):
    page = page_of(Table().user("Ana"), width=360, java_script_enabled=scripts)
    page.goto("/accounts/preferences/")
    page.get_by_role("link", name="Descargar tus datos").click()
    expect(page.get_by_role("progressbar", name="Esperando su turno")).to_be_visible()
    run_jobs()
    with page.expect_download() as download:
        page.get_by_role("link", name="Descargar candil-").click()
    assert "account.json" in ZipFile(download.value.path()).namelist()
