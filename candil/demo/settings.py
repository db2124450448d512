from candil.settings import *  # noqa: F403

ROOT_URLCONF = "candil.demo.urls"
# Each demo names its cookies afresh, so they must not pile up in the browser.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 24 * 3600
DAILY_BACKUPS = False
