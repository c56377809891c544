"""Keeps calls on the mini-program from interleaving."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from wxshot_core.errors import WxshotError
from wxshot_core.job import CALL_SECONDS, Deadline


class CallQueue:
    """First come, first served: models send an input and a tap at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tickets: dict[int, Future[None]] = {}
        """By thread, in order of arrival. The first is being served."""

    @contextmanager
    def exclusive(self, deadline: Deadline) -> Iterator[None]:
        thread = threading.get_ident()
        if thread in self._tickets:
            yield
            return
        with self._lock:
            ticket = self._tickets[thread] = Future()
            self._serve_first()
        try:
            if not deadline.within(CALL_SECONDS).wait_for(ticket):
                raise WxshotError(
                    "timeout",
                    "Earlier calls are still using the mini-program. This one did nothing.",
                    "Wait for their results, then try again.",
                )
            deadline.extend(CALL_SECONDS)
            yield
        finally:
            with self._lock:
                del self._tickets[thread]
                self._serve_first()

    def _serve_first(self) -> None:
        if (first := next(iter(self._tickets.values()), None)) and not first.done():
            first.set_result(None)
