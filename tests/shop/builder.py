"""A framework's watch mode, such as Taro's. Its build is a copy of the changed sources."""

from tests.shop.watcher import Watcher


def start_builder(source, root, seconds):
    """Returns its `Watcher`. `seconds()` is asked at each build."""

    def build(changed, pause):
        # Read first: a save during a build has to wait for the next.
        contents = {path: path.read_bytes() if path.exists() else None for path in changed}
        pause(seconds())
        for path, content in contents.items():
            output = root / path.relative_to(source)
            if content is None:
                output.unlink(missing_ok=True)
            else:
                output.parent.mkdir(parents=True, exist_ok=True)
                output.write_bytes(content)

    return Watcher([source], build)
