"""Whether two folders hold the same app, as a copy, a build or another checkout does."""

from wxshot_core.project.config import Project
from wxshot_core.project.routes import Routes


def is_same_app(one: Project, other: Project) -> bool:
    """An AppID alone proves nothing: a developer's test account serves all of their projects."""
    if one.config.get("appid") != other.config.get("appid"):
        return False
    if one.given_names and other.given_names:
        return not one.given_names.isdisjoint(other.given_names)
    pages, others = (set(Routes.of(app).pages) for app in (one, other))
    return 2 * len(pages & others) > len(pages | others)
