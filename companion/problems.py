"""These errors are shown to a player or to the host.

A `Problem`'s message is an English catalogue key with `%(name)s` slots, which the web layer translates.
"""


class Problem(Exception):
    error = "malformed"
    status = 400

    def __init__(self, message: str, **slots: object) -> None:
        super().__init__(message % slots)
        self.message = message
        self.slots = slots

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the error so that its message is not formatted a second time when it returns from a child process."""
        return _new_without_formatting, (type(self), *self.args), vars(self)


def _new_without_formatting(kind: type[Problem], *args: object) -> Problem:
    return kind.__new__(kind, *args)


class Malformed(Problem):
    pass


class TooLarge(Problem):
    status = 413


class Unidentified(Problem):
    error = "forbidden"
    status = 401


class Forbidden(Problem):
    error = "forbidden"
    status = 403


class Unknown(Problem):
    error = "unknown"
    status = 404


class Stale(Problem):
    error = "stale"
    status = 409


class OverLimit(Problem):
    error = "limit"
    status = 429


class Unsaved(Problem):
    error = "storage"
    status = 503


class CannotRun(Exception):
    """A command can't go on. The message is the one line that the host sees."""
