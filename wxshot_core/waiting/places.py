"""Which places in a built project bring a build when they are edited."""

from collections.abc import Collection
from pathlib import Path

from wxshot_core.project.config import Project
from wxshot_core.project.edits import Edit
from wxshot_core.waiting.record import RecordFile


class BuildPlaces:
    def __init__(self, project: Project, file: RecordFile) -> None:
        self._project, self._file = project, file

    def expects_build(self, edit: Edit) -> bool:
        return self._is_usual(edit.place) or self._file.builds.get(edit.place) is not False

    def is_output(self, edit: Edit) -> bool:
        """Whether this write into the app's roots may be a build's."""
        targets = self._project.build_targets
        return self._project.is_output or not targets or targets[0] in Path(edit.path).parents

    def saw_build(self, sources: Collection[Edit]) -> None:
        """After these edits, oldest first. One that usually brings a build explains it."""
        expected = {edit.place for edit in sources if self.expects_build(edit)}
        if len(places := expected or {[*sources][-1].place}) == 1:
            if self._project.build_targets:
                self._file.builds[places.pop()] = True
            else:  # it may have been the next edit, and no build at all
                self._file.builds.pop(places.pop(), None)

    def saw_no_build(self, sources: Collection[Edit]) -> None:
        """A place that has ever brought one keeps its wait: the watcher may only have stopped."""
        for edit in sources:
            self._file.builds.setdefault(edit.place, False)

    def _is_usual(self, place: str) -> bool:
        sources = self._project.usual_sources if self._project.build_targets else []
        return any(one.is_relative_to(place) for one in sources)
