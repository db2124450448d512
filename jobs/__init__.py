"""Work that is too long for a request. A view starts a job, the worker runs it, and its owner collects it."""
