from django.dispatch import Signal

# Sent inside the transaction. Argument: user.
user_suspended = Signal()
