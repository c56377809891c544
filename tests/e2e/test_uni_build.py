"""A project that uni-app's own compiler builds."""

import pytest

from tests.uni import build_for_wechat, write_uni_project
from wxshot_core.capture import CaptureRequest, grab_frame
from wxshot_core.job import Deadline
from wxshot_core.project.routes import Routes

pytestmark = pytest.mark.slow


def test_its_first_build_is_found_and_an_edit_waits_for_the_next(project, context, fake_desktop):
    def status():
        frame = grab_frame(CaptureRequest(wait="none"), context, Deadline())
        tracker = context.waiter.monitor.current
        edits = tracker.update().outstanding if tracker else []
        return frame.fields["fresh"], [edit.path for edit in edits if edit.needs_build]

    write_uni_project(project)
    assert status() == (None, [])
    build_for_wechat(project)
    assert context.projects.find().folder == project / "dist/build/mp-weixin"
    assert Routes.of(context.projects.current).tabs == {
        "pages/index/index": "Home",
        "pages/me/me": "Me",
    }
    status()
    (page := project / "src/pages/me/me.vue").write_text("<template><view>You</view></template>")
    assert status()[0] is False and str(page) in status()[1]
    build_for_wechat(project)
    assert not status()[1]
