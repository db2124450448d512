"""Moving a game in from Discord, a forum or a spreadsheet, correcting it afterwards, and undoing it."""
