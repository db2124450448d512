from collections.abc import Callable

# Long work calls it with how many things are done, and of how many.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """The progress that nobody is shown."""
