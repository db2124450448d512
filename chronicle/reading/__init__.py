"""Ways through the story: chapters, jumps, bookmarks, and reading it all as a book."""
