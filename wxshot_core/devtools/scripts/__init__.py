"""JavaScript that runs in the app. Each file is one plain function, as DevTools requires."""

from functools import cache
from pathlib import Path


@cache
def script(name: str) -> str:
    text = Path(__file__).with_name(f"{name}.js").read_text("utf-8")
    return text[text.index("function (") :].strip()  # DevTools would misread the comment above it
