"""Every write. A change that cannot be made raises TableError, whose text says why."""
