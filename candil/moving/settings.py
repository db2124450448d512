"""Data migrations write to the default database, whichever is being migrated. So the new one takes that name."""

import os

from candil import environment
from candil.moving import ORIGINAL, TARGET
from candil.settings import *  # noqa: F403
from candil.settings import DATA_DIR, DATABASES

DATABASES = {"default": environment.database(os.environ[TARGET], DATA_DIR), ORIGINAL: DATABASES["default"]}
