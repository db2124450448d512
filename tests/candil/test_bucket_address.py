"""CANDIL_STORAGE_URL. A real bucket is tried in tests/faults/."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from candil import environment


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("CANDIL_SECRET_KEY", "k" * 50)


@pytest.mark.parametrize("secret", ["a/b+c#d", "a%2Fb%2Bc%23d"])
def test_a_secret_is_taken_as_pasted_or_escaped(secret):
    assert environment.bucket(f"https://key:{secret}@s3.example.org:9000/cubo/sitio/?region=eu-west-1") == {
        "endpoint_url": "https://s3.example.org:9000",
        "access_key": "key",
        "secret_key": "a/b+c#d",
        "bucket_name": "cubo",
        "location": "sitio",
        "region_name": "eu-west-1",
    }


@pytest.mark.parametrize(
    "url",
    [
        "s3://key:hush@cubo/",
        "https://s3.example.org/cubo",
        "https://key:@s3.example.org/cubo",
        "https://key:hush@s3.example.org/",
        "https://key:hush@s3.example.org:port/cubo",
        "https://key:hush@s3.example.org/cubo?regoin=eu",
    ],
)
def test_a_wrong_address_is_refused_without_quoting_it(url):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        environment.bucket(url)
    assert "hush" not in str(refusal.value)


def test_machines_may_not_each_make_up_a_secret_key(monkeypatch):
    monkeypatch.delenv("CANDIL_SECRET_KEY")
    with pytest.raises(ImproperlyConfigured, match="needs CANDIL_SECRET_KEY"):
        environment.bucket("https://key:hush@s3.example.org/cubo")
