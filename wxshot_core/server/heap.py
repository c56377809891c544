"""Has glibc reuse the pictures' memory from call to call, and give it back in between.

Left alone, it keeps some for every thread, and yet maps fresh pages for most pictures, which takes
longer than the capture.
"""

import asyncio
import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_KEEP_SECONDS = 10


class PictureHeap:
    def __init__(self) -> None:
        libc = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._libc = libc if hasattr(libc, "malloc_trim") else None
        self._is_release_due = False
        if self._libc:
            self._libc.mallopt(_M_ARENA_MAX, 1)
            self._libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
            self._libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)

    def release_soon(self) -> None:
        if self._libc and not self._is_release_due:
            self._is_release_due = True
            asyncio.get_running_loop().call_later(_KEEP_SECONDS, self._release, self._libc)

    def _release(self, libc: ctypes.CDLL) -> None:
        self._is_release_due = False
        libc.malloc_trim(0)
