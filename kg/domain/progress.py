"""How long jobs tell of themselves."""


class Progress:
    """Silent. Override what you want to show."""

    def note(self, message: str) -> None:
        """Something that the user should know."""

    def step(self, task: str, done: int, total: int) -> None:
        """`done` of `total` parts of a task are finished."""
