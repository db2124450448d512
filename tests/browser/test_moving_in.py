import pytest
from django.urls import reverse
from playwright.sync_api import expect

from posts.models import Post
from tests.jobs.worker import run_jobs
from tests.table import Table

PASTE = """([box, html]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def press(page, name):
    """The job that the button starts is run here, as the worker would."""
    page.get_by_role("button", name=name).click()
    page.wait_for_url("**/jobs/**")
    run_jobs()
    page.reload()


@pytest.mark.slow
def test_a_pasted_thread_goes_before_the_present_and_an_old_link_still_finds_its_post(page_of):
    table = Table()
    live = table.post("Ana", "Hoy.")
    old_link = f"{table.url('page', 1)}#p-{live.key}"
    thread = "".join(f"<h3>Ana</h3><p>{day}/03/2020 10:00</p><p>Día <b>{day}</b>.</p>" for day in range(1, 27))
    gm = page_of(table.user("GM"))
    gm.goto(reverse("transfer:upload_posts", args=[table.campaign.key]))
    gm.evaluate(PASTE, [gm.get_by_label("O pega un hilo").element_handle(), thread])
    gm.get_by_label("La escena de lo que pegas").fill("El puerto")
    press(gm, "Leer los mensajes")
    expect(gm.locator(".post .prose strong").first).to_have_text("1")
    press(gm, "Añadir 26 mensajes")
    assert Post.objects.filter(character=table["Ana"]).count() == 27
    gm.goto(old_link)
    expect(gm.locator(f"#p-{live.key}")).to_be_in_viewport()


def test_a_page_laid_out_in_a_table_keeps_its_writers_and_its_secrets(page_of):
    table = Table()
    texts = {
        "Ana": "<div>Entro.</div><div>Private to GM:</div><div>Robo.</div>",
        "Luis": '<p>Te sigo.</p><p class="private-note">Miento.</p>',
    }
    rows = (
        f"<tr><td><dl><dt>{name}</dt><dd>Posts: 3</dd></dl>25/03/2020 10:00</td><td>{text}</td></tr>"
        for name, text in texts.items()
    )
    gm = page_of(table.user("GM"))
    gm.goto(reverse("transfer:upload_posts", args=[table.campaign.key]))
    gm.evaluate(PASTE, [gm.get_by_label("O pega un hilo").element_handle(), f"<table>{''.join(rows)}</table>"])
    gm.get_by_label("La escena de lo que pegas").fill("El puerto")
    press(gm, "Leer los mensajes")
    expect(gm.locator(".post h2")).to_have_text(["Ana", "Luis"])
    expect(gm.locator(".post-secret")).to_contain_text("Robo.")
    expect(gm.locator(".passage")).to_contain_text("Miento.")
