"""Moving a whole site from SQLite to PostgreSQL."""

# The alias of the site's own database, while the new one is the default.
ORIGINAL = "original"
# The environment variable in which the command hands the new database's address to the settings.
TARGET = "CANDIL_MOVING_TO"
