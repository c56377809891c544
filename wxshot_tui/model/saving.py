"""Saves the calibration, and says whether the server will use it."""

from PIL.Image import Image

from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box
from wxshot_core.log import tolerating
from wxshot_core.settings import Settings
from wxshot_core.simulator.calibration import save_calibration
from wxshot_tui.model.sources import Preview
from wxshot_tui.translations import tr


def refuse_demo(preview: Preview | None) -> None:
    if preview and preview.source.is_demo:
        raise WxshotError(
            "bad_argument",
            tr("Nothing was saved: the demo's rectangle would not fit your own window."),
            tr("Press w to pick a window."),
        )


def save_rectangle(box: Box, picture: Image, settings: Settings) -> tuple[str, bool]:
    """What to tell the user, and whether the server will use the calibration."""
    save_calibration(box, picture)
    if settings.environ.get("SIMULATOR_RECT", "").strip():
        message = "Saved, but a SIMULATOR_RECT variable overrides it. Unset that to use this."
        return tr(message), False
    if editors := _editors_with_a_value(settings):
        message = "Saved, but SIMULATOR_RECT in the config of {editors} overrides it. Press e."
        return tr(message, editors=", ".join(editors)), False
    return tr("Saved. A running server uses it at once, unless it has a SIMULATOR_RECT."), True


def _editors_with_a_value(settings: Settings) -> list[str]:
    from wxshot_core.editors import CLIENTS
    from wxshot_core.editors.config import ConfigFile

    titles = []
    for client in CLIENTS:
        with tolerating("Reading an editor's config", WxshotError):
            variables = ConfigFile.of(client, settings.project_root).entry.values()
            if any(isinstance(one, dict) and one.get("SIMULATOR_RECT") for one in variables):
                titles.append(client.title)
    return titles
