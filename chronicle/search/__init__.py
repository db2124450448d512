"""Full-text search. The index knows words and no readers: audiences are joined when it is asked."""
