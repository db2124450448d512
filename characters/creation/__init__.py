"""Making a character step by step, and improving it with experience, whatever the system."""
