import pytest
from playwright.sync_api import expect

from campaigns.picture_queue import turn
from tests.browser.test_open_pages import opened
from tests.posts.composing import png


@pytest.mark.slow
def test_ten_pictures_arrive_though_another_tab_is_sending_one(table, page_of, console_errors):
    page = opened(page_of, table, "Ana")
    files = [{"name": f"mapa{number}.png", "mimeType": "image/png", "buffer": png()} for number in range(10)]
    with turn(table.user("Ana").pk), page.expect_response(lambda response: response.status == 429):
        page.set_input_files("#picture-file", files)
    page.click("#publish")
    expect(page.locator("#posts article img")).to_have_count(10, timeout=60_000)
    console_errors[:] = [error for error in console_errors if "429" not in error]
