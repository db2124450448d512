from django import template

from notices.chats import access

register = template.Library()
register.simple_tag(access.chat, name="chat_of")
