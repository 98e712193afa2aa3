"""Keeps a poll from beginning inside another."""


class Turn:
    def __init__(self) -> None:
        self._is_taken = False

    def __enter__(self) -> None:
        if self._is_taken:
            raise RuntimeError("a callback may not poll or wait, and nor may a second thread")
        self._is_taken = True

    def __exit__(self, *exception: object) -> None:
        self._is_taken = False
