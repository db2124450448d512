import pytest
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD


def sign_up(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Crear la cuenta").click()


@pytest.mark.slow
def test_the_owner_arrives_and_lets_a_friend_in(real_site, new_page):
    owner = new_page(real_site.url)
    sign_up(owner, real_site.owner_link, "Marta")
    owner.click("summary:has-text('Marta')")
    owner.click("a[href='/accounts/site/']")
    owner.get_by_role("button", name="Crear un enlace").click()

    friend = new_page(real_site.url, width=360, timezone_id="America/Bogota")
    sign_up(friend, owner.input_value(".copy-field input"), "Íñigo Montoya")
    friend.goto("/accounts/preferences/")
    expect(friend.locator("[name=time_zone]")).to_have_value("America/Bogota")


def test_a_signed_in_page_keeps_to_the_content_security_policy(page_of, django_user_model):
    page = page_of(django_user_model.objects.create_superuser("Marta"))
    assert "default-src 'self'" in page.goto("/accounts/site/").headers["content-security-policy"]
    assert page.url.endswith("/accounts/site/")
