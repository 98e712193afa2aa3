"""What the library raises, besides Python's own errors for a caller's mistakes."""

from throng import v1


class Error(Exception):
    """A failure of the connection, and the base of the library's other errors."""

    def __init__(self, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        #: Whether trying again might not meet it.
        self.retry = retry


class RefusedError(Error):
    """The server ended the connection with a `Refusal`."""

    def __init__(self, message: str, *, retry: bool = False,
                 code: v1.RefusalCode = v1.REFUSAL_CODE_UNSPECIFIED) -> None:
        super().__init__(message, retry=retry)
        self.code = code


class SnapshotError(Error):
    """A snapshot is damaged, or does not follow from those before it."""


class BacklogError(Error):
    """Too many batches or requests await their answers. This one was not queued."""
