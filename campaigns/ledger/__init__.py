"""The append-only record of everything that changes game state. It knows no sheet."""
