"""The one error type. Each front end turns it into its own kind of message, once."""

from typing import Literal

from wxshot_core.result import Fields, Result
from wxshot_core.text import shorten

Code = Literal[
    "bad_argument",
    "bad_setting",
    "window_not_found",
    "simulator_not_found",
    "no_display",
    "permission_denied",
    "capture_failed",
    "write_failed",
    "timeout",
    "devtools_unreachable",
    "compile_failed",
    "page_not_found",
    "element_not_found",
    "script_failed",
    "internal",
]


class WxshotError(Exception):
    """A failure with a code to branch on, what went wrong, and what to do next."""

    def __init__(self, code: Code, message: str, hint: str, details: Fields | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details or Fields()

    @classmethod
    def of(cls, error: BaseException) -> "WxshotError":
        """The error itself, or an `internal` one for anything unforeseen."""
        if isinstance(error, cls):
            return error
        return cls(
            "internal",
            f"{type(error).__name__}: {shorten(str(error), 300)}",
            "Try again. If it repeats, report it with `wxshot doctor`'s output and a WXSHOT_LOG.",
        )

    def result(self) -> Result:
        fields = Fields(code=self.code, error=self.message, hint=self.hint)
        return Result(fields | self.details, ok=False)
