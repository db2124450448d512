"""The one outbox. Mail, pushes and chats share its leases and retries; the last two also its rules about hosts."""
