from django import template

from posts.rulebook.access import has_a_rulebook

register = template.Library()
register.filter(has_a_rulebook)
