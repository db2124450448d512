"""Another site's text, made into a post in which no tag runs and no secret comes out.

Each module here rewrites one dialect in Candil's own markup, whose parser then reads the result. That parser alone
decides what is secret.
"""
