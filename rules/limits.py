"""Every limit of the tag language."""

POST_LENGTH = 100_000
TAGS_A_POST = 50
PASSAGES_A_POST = 200
REFERENCES_A_POST = 200
# How many of the rolls that a post asks for are listed with their odds.
ODDS_A_PREVIEW = 200
TAG_LENGTH = 500
DICE_A_TAG = 200
DICE_WITH_EXPLOSIONS = 1_000
SIDES = 1_000
NUMBER = 1_000_000
DEPTH = 10
YEARS_A_TAG = 10

# The rulebook.
ENTRIES = 2_000
ENTRY_NAME = 80
ENTRY_TEXT = 5_000
ROWS_A_FIELD = 50
ROWS_A_TABLE = 1_000
TAGS_A_FIELD = 10
TARGETS = 50
# Each one makes a sheet under the campaign's lock, while more of its kind are only copies.
SPAWN_TAGS_A_POST = 20
DICE_A_USE = 1_000
# All the tags that the entries of one post may run, counting each target's.
ENTRY_TAGS_A_POST = 500
ROUNDS = 1_000
CONDITIONS = 50
THINGS = 500
# The most columns, and the most rows, of a map.
MAP_SIDE = 200
# The tags that one post's rounds may run for conditions, and its days for beings.
ROUND_TAGS_A_POST = 100
DAY_TAGS_A_POST = 400
