"""What a caller asks for, and which combinations make sense."""

from typing import NamedTuple

from wxshot_core.errors import WxshotError
from wxshot_core.text import argument, phrase

SCOPES = ("window", "region", "full", "page")
WAITS = ("auto", "none", "change")

_BELONGS_TO_SCOPE = {
    "title": "window",
    "window_id": "window",
    "simulator": "window",
    "region": "region",
    "full_page": "page",
}


class CaptureRequest(NamedTuple):
    scope: str = "window"
    title: str = ""
    window_id: str = ""
    region: str = ""
    simulator: bool = False
    wait: str = "auto"
    full_page: bool = False

    def check(self) -> None:
        for name, scope in _BELONGS_TO_SCOPE.items():
            if getattr(self, name) and self.scope != scope:
                given = argument(name)
                raise WxshotError(
                    "bad_argument",
                    phrase("{} does not go with {}.", given, argument("scope", self.scope)),
                    phrase("Use {}, or leave {} out.", argument("scope", scope), given),
                )
        if self.scope == "region" and not self.region:
            raise WxshotError(
                "bad_argument",
                phrase("{} needs a region.", argument("scope", "region")),
                phrase("Give {} in screen pixels.", argument("region", "x,y,w,h")),
            )


def implied_scope(region: object, full_page: object) -> str:
    """The scope meant by a caller who names none."""
    return "region" if region else "page" if full_page else "window"
