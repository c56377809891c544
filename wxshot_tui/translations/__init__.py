"""English or Simplified Chinese, by the system's language."""

import os
import sys

from wxshot_tui.translations.chinese import CHINESE

_WINDOWS_CHINESE = 0x04


def is_chinese() -> bool:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.lower().startswith("zh")
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_CHINESE)
    return False


def tr(english: str, /, **values: object) -> str:
    """The text in the user's language. Text without a translation stays as it is."""
    text = CHINESE.get(english, english) if is_chinese() else english
    return text.format(**values) if values else text
