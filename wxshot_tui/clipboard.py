"""The system clipboard."""

from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline, run_job
from wxshot_core.log import tolerating


def copy_to_system(text: str) -> bool:
    """Whether the clipboard now holds the text."""
    import pyperclip

    def copy(deadline: Deadline) -> bool:
        pyperclip.copy(text)
        # pyperclip ignores a failure of xclip or wl-copy, as on a display that has gone.
        return bool(pyperclip.paste() == text)

    with tolerating("Copying", pyperclip.PyperclipException, OSError, ValueError, WxshotError):
        return run_job(copy)
    return False
