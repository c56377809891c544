"""Blocking work, off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline, run_job
from wxshot_core.log import log_failure

T = TypeVar("T")


async def in_thread(work: Callable[[Deadline], T]) -> T:
    """Raises only WxshotError. Cancelling stops the job, so a frozen display cannot delay exit."""
    deadline = Deadline()
    try:
        return await asyncio.to_thread(run_job, work, deadline)
    except Exception as error:
        log_failure("A job of the TUI", error)
        raise WxshotError.of(error) from None
    finally:
        deadline.cancel()
