"""The app's console errors, kept from one call to the next within fixed bounds."""

import json
import threading
from collections import Counter

from wxshot_core.devtools.channel import Message
from wxshot_core.jsonc import as_list
from wxshot_core.text import shorten

_MAX_ERRORS = 10
_MAX_LENGTH = 400
_STACK_LINES = 3


class ConsoleErrors:
    def __init__(self) -> None:
        self._errors: Counter[str] = Counter()
        self._left_out = 0
        self._lock = threading.Lock()

    def record(self, event: str, params: Message) -> None:
        if event == "App.exceptionThrown":
            text = _exception(str(params.get("message") or ""), str(params.get("stack") or ""))
        elif event == "App.logAdded" and params.get("type") == "error":
            text = " ".join(map(_word, as_list(params.get("args"))))
        else:
            return
        text = shorten(text, _MAX_LENGTH)
        with self._lock:
            # The first error is usually the cause and the last is the news, so the middle goes.
            if text not in self._errors and len(self._errors) == _MAX_ERRORS:
                self._left_out += self._errors.pop(list(self._errors)[_MAX_ERRORS // 2])
            self._errors[text] += 1

    def take(self) -> list[str]:
        """The errors since the last `take`, oldest first."""
        with self._lock:
            errors, self._errors = self._errors, Counter()
            left_out, self._left_out = self._left_out, 0
        lines = [text if count == 1 else f"{text} (×{count})" for text, count in errors.items()]
        if left_out:
            lines.insert(_MAX_ERRORS // 2, f"… {left_out} more errors")
        return lines


def _word(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _exception(message: str, stack: str) -> str:
    top = "\n".join(line.strip() for line in stack.splitlines()[:_STACK_LINES])
    return top if message in top else f"{message}\n{top}".strip()
