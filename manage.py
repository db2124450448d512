#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "candil.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("CANDIL_DEBUG", "on")
    if sys.argv[1:2] == ["rehearse"]:
        os.environ["DJANGO_SETTINGS_MODULE"] = "candil.rehearsals.settings"
    execute_from_command_line(sys.argv)
