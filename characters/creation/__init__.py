"""Making a character step by step, and bettering it with experience, whatever the system."""
