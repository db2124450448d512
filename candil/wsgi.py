import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from candil import environment
from candil.warming import warm_up
from jobs import locks

environment.use_private_umask()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "candil.settings")

application = get_wsgi_application()
locks.mark_in_use(settings.DATA_DIR)
warm_up()
