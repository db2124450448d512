from tests.desk.preparing import clue, days_pass, friday, prepare
from tests.notices.services import Phone, send


def test_a_clue_and_a_post_that_could_not_go_out_are_pushed(table, service):
    gm, ana = (Phone(service).subscribe(table.client(name)) for name in ("GM", "Ana"))
    page, prepared = clue(table), prepare(table, "[daño Nadie, 1 letal]", publish_at=friday())
    table.post("GM", "[entregar La carta, a Ana]")
    send()
    assert page.get_absolute_url() in [push["path"] for push in ana.take()]
    days_pass()
    send(days=5, minutes=1)
    assert prepared.get_absolute_url() in [push["path"] for push in gm.take()]
