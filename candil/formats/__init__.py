"""How each language writes a date. Templates and code name these formats, and never spell one out."""
