"""Writing tags by tapping. All of it is drawn from the verbs' declarations, and knows no system."""
