"""Finding a table: the front door, adverts, applications, profiles and reports."""
