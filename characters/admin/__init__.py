"""The game master's pages in the Django admin."""

from django.contrib import admin

from characters.models import Character

admin.site.register(Character)
