"""`python -m benchmarks.call MODULE.FUNCTION` migrates a site, and calls that with JSON in and JSON out."""

import json
import sys

import django
from django.core.management import call_command
from django.utils.module_loading import import_string

if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    json.dump(import_string(sys.argv[1])(**json.load(sys.stdin)), sys.stdout)
