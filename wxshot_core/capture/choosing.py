"""Which of the open windows the caller means."""

from collections.abc import Collection

from wxshot_core.capture.context import Context
from wxshot_core.desktop.base import Window
from wxshot_core.devtools.windows import has_its_title, is_devtools, is_its_program, project_shown
from wxshot_core.errors import WxshotError
from wxshot_core.project.config import Project
from wxshot_core.text import SCREEN_SHOT, WINDOW_LIST, argument, phrase, quoted

_SMALLEST_PROJECT_WINDOW = 800 * 500
_OTHERS_NAMED = 5


def describe(window: Window) -> dict[str, object]:
    x, y, width, height = window.bounds.left, window.bounds.top, *window.bounds.size
    return {
        "id": window.id,
        "title": window.title,
        "app": window.app,
        "bounds": {"x": x, "y": y, "width": width, "height": height},
        "minimized": window.minimized,
        "devtools": is_devtools(window),
    }


def choose_window(title: str, window_id: str, context: Context) -> tuple[Window, list[str]]:
    title, window_id = title.strip(), window_id.strip()
    windows = context.desktop.titled_windows(title)
    if window_id:
        windows = [window for window in windows if _same_id(window.id, window_id)]
    candidates = _devtools_windows(windows) or (windows if title or window_id else [])
    if not candidates:
        raise _not_found(title, window_id, context.desktop.unlisted)
    project = context.projects.find()
    names = project.names if project else {context.settings.project_root.name}
    chosen, *others = _ranked(candidates, title, names)
    notes = [_others_note(others)] if others else []
    if not (title or window_id) and shows_another(chosen, project):
        shown = quoted(project_shown(chosen))
        notes.append(f"This window shows {shown}, which may not be this project.")
    return chosen, notes


def shows_another(window: Window, project: Project | None) -> bool:
    if not (project and project.config.get("projectname") and (shown := project_shown(window))):
        return False
    return not any(name.casefold() in shown.casefold() for name in project.names)


def _ranked(windows: list[Window], title: str, project_names: Collection[str]) -> list[Window]:
    """Best first. The sort is stable, so the frontmost wins a tie."""
    names = {name.casefold() for name in project_names}

    def demerits(window: Window) -> tuple[bool, ...]:
        project = project_shown(window).casefold()
        # The project picker names no project; settings and dialogs are small.
        is_small = window.bounds.area < _SMALLEST_PROJECT_WINDOW
        is_dialog = not project or (is_small and not has_its_title(window))
        return (
            not (title and title.casefold() == project),
            project not in names,
            is_dialog and is_devtools(window),
            window.minimized,
        )

    return sorted(windows, key=demerits)


def _devtools_windows(windows: list[Window]) -> list[Window]:
    found = list(filter(is_devtools, windows))
    return list(filter(is_its_program, found)) or found


def _same_id(listed: str, given: str) -> bool:
    """xdotool prints ids in decimal and wmctrl pads them, so compare them as numbers."""
    try:
        return int(listed, 0) == int(given, 0)
    except ValueError:
        return listed == given


def _others_note(others: list[Window]) -> str:
    named = ", ".join(f"{quoted(other.title)} ({other.id})" for other in others[:_OTHERS_NAMED])
    if len(others) > _OTHERS_NAMED:
        named += f" and {len(others) - _OTHERS_NAMED} more"
    return phrase("Other windows match too: {}. {} picks one.", named, argument("window_id"))


def _not_found(title: str, window_id: str, advice: str) -> WxshotError:
    wanted = []
    if window_id:
        wanted.append(f"the id {quoted(window_id)}")
    if title:
        wanted.append(f"{quoted(title)} in its title or app name")
    if wanted:
        message, hint = f"No window has {' and '.join(wanted)}.", "See {} for what is open."
    else:
        message = "No WeChat DevTools window is open."
        hint = "Open the project in DevTools, pick one from {}, or use {}."
    hint = phrase(f"{hint} {advice}".strip(), WINDOW_LIST, SCREEN_SHOT)
    return WxshotError("window_not_found", message, hint)
