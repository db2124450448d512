from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch, without_chance
from tests.transfer.past_posts.files import HEADER, bring


def test_importing_private_posts_changes_no_page_or_page_number_for_the_others(db):
    table = plot.open_table("wod")
    luis = client_of(table.user("Luis"))
    urls = [url for url in addresses(table, every_key=False) if url.count("/") < 7 and table.campaign.key in url]
    urls = [url for url in urls if "/book" not in url]

    def pages():
        return {url: without_chance(fetch(luis, url)[1]) for url in urls}

    before = pages()
    past = [["El puerto", "2020-01-01", "zqxspy", f"zqxpast {number}", "Ana"] for number in range(30)]
    bring(table, [[*HEADER, "Susurro"], *past, ["zqxscene", "2020-01-02", "Ana", "zqxaside", "Eva"]])
    assert table.url("page", 1) in urls
    assert pages() == before
