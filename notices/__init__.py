"""Notices, in the site and by mail. A worker files them after the fact, so publishing does no work for them."""
