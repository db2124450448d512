from copy import deepcopy

from candil.settings import *  # noqa: F403
from candil.settings import ASSETS_DIR, MIDDLEWARE, TEMPLATES

ROOT_URLCONF = "candil.demo.urls"
MIDDLEWARE = [*MIDDLEWARE, "candil.demo.views.tour_bar"]
# Each template in templates/demo/ extends the site's own of the same name.
TEMPLATES = deepcopy(TEMPLATES)
TEMPLATES[0]["DIRS"].insert(0, ASSETS_DIR / "templates/demo")  # type: ignore[index]
# Each demo names its cookies afresh, so they must not pile up in the browser.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 24 * 3600
DAILY_BACKUPS = False
