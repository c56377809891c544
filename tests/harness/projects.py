"""A mini-program's folder, for tests that need its files and never run it."""

import json
import os


def make_project(folder, files=1, **config):
    """A mini-program whose files were all saved long ago. Returns its root."""
    root = folder / config.get("miniprogramRoot", "")
    texts = {folder / "project.config.json": json.dumps({"projectname": "shop", **config})}
    texts |= {root / f"pages/p{n // 4}/index{n % 4}.wxml": "<view/>" for n in range(files)}
    texts[root / "app.json"] = '{"pages": ["pages/p0/index0"]}'
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (1e9, 1e9))
    return root
