"""The least that a Django page of posts can cost: it reads the login and 25 stored posts, and joins them."""
