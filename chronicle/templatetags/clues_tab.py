from django import template

from chronicle.access import has_clues

register = template.Library()
register.filter(has_clues)
