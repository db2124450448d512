from django import template

from characters.spending import translated

register = template.Library()
register.filter(translated)
