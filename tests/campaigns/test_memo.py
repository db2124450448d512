import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import mark_safe

from campaigns.models import Campaign
from campaigns.templatetags.memo import NotInTheKey


def memo(names, content):
    return Template(f"{{% load i18n memo %}}{{% memo {names} %}}{content}{{% endmemo %}}")


def test_it_follows_its_values_and_the_language():
    page = memo("campaign.name", '{% translate "Scenes" %}: {{ campaign.name }}')
    for language, word in (("es", "Escenas"), ("en", "Scenes")):
        for name in ("Uno", "Dos"):
            with translation.override(language):
                assert page.render(Context({"campaign": Campaign(name=name)})) == f"{word}: {name}"


@pytest.mark.parametrize("content", ["{{ secret }}", "{{ campaign.description }}", "{% if secret == 1 %}!{% endif %}"])
def test_it_cannot_read_what_it_does_not_name(content):
    with pytest.raises(NotInTheKey):
        memo("campaign.name", content).render(Context({"campaign": Campaign(description="x"), "secret": 1}))


def test_a_model_is_no_key():
    with pytest.raises(TypeError, match="not Campaign"):
        memo("campaign", "").render(Context({"campaign": Campaign(pk=1)}))


def test_text_is_escaped_even_after_equal_html():
    page = memo("names", "{{ names.0 }}")
    page.render(Context({"names": (mark_safe("<b>"),)}))
    assert page.render(Context({"names": ("<b>",)})) == "&lt;b&gt;"


def test_one_inside_another_is_given_no_more_than_the_outer_names():
    with pytest.raises(NotInTheKey):
        memo("campaign.name", "{% memo campaign.key %}{% endmemo %}").render(Context({"campaign": Campaign()}))
