"""Past posts from another forum, by way of a spreadsheet."""
