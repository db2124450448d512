"""The roll builder: forms that write a tag. They are generated from the verbs' declarations, for any system."""
