import json
import os

from spirit.extra.project_template.project_name.settings.base import *  # noqa: F403
from spirit.extra.project_template.project_name.settings.base import HAYSTACK_CONNECTIONS

SECRET_KEY = "only for the benchmark"
ALLOWED_HOSTS = ["127.0.0.1"]
ST_SITE_URL = "http://127.0.0.1/"
ROOT_URLCONF = "spirit.extra.project_template.project_name.urls"
LOGGING = {"version": 1}
# The same options as Candil's, with a lasting connection.
DATABASES = {"default": json.loads(os.environ["FORUM_DATABASE"])}
HAYSTACK_CONNECTIONS["default"]["PATH"] = os.environ["FORUM_INDEX"]
