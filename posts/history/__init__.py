"""The ledger in words: a sheet's history, and the events that a void would take with it."""
