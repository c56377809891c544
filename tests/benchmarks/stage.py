"""A private desktop with a DevTools window, a project and a home, for the benchmarks."""

import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.harness.programs import private_environment
from tests.harness.projects import make_project
from tests.harness.windows import devtools_window
from tests.harness.xserver import x_display
from tests.shop import shop_window

_SCENE = {"device": "iPhone X", "zoom": 100}
_WINDOW = {"size": (1800, 1000), "position": (40, 40)}
# Real pages hold photographs, which cost an encoder far more than the scene's flat drawings.
_PHOTO = """{
  const canvas = document.querySelector('#page').appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'position:absolute;left:0;top:0;width:100%;height:100%;z-index:9';
  const w = canvas.width = 375 * devicePixelRatio, h = canvas.height = 640 * devicePixelRatio;
  const image = new ImageData(w, h);
  let seed = 1;
  for (let i = 0; i < w * h; i++) {
    const x = i % w / w, y = i / w / h, grain = (seed = seed * 16807 % 2147483647) % 24;
    const wave = k => 120 + 90 * Math.sin(k * x + 4 * Math.cos(k * y)) + grain;
    image.data.set([wave(5), wave(7), wave(9), 255], 4 * i);
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
}"""


@contextmanager
def _desktop(scale):
    with (
        tempfile.TemporaryDirectory() as folder,
        x_display((1920 * scale, 1080 * scale)) as display,
    ):
        home, project = Path(folder, "home"), Path(folder, "shop")
        home.mkdir()
        env = private_environment(home) | {"DISPLAY": display.name, "TMPDIR": str(home)}
        env |= {"MCP_SCREENSHOT_PROJECT_ROOT": str(project)}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        yield display, env, project


@contextmanager
def stage(scale=1, files=200, photo=True):
    """1080p at scale 1 and 4K at scale 2, with an 1800x1000 window and a 375x812 phone."""
    with (
        _desktop(scale) as (display, env, project),
        devtools_window(display, _SCENE, scale=scale, **_WINDOW) as window,
    ):
        root = make_project(project, files, miniprogramRoot="miniprogram/")
        if photo:
            window.page.evaluate(_PHOTO)
        window.picture()
        yield SimpleNamespace(display=display, window=window, env=env, project=project, root=root)


@contextmanager
def shop_stage():
    """The same window at 1080p, with the real shop running in its phone."""
    with _desktop(1) as (display, env, project), shop_window(display, _SCENE, **_WINDOW) as shop:
        shop.open(project)
        yield SimpleNamespace(display=display, shop=shop, env=env)


def medians(cases, rounds, between=lambda round: None):
    """Milliseconds for each named case, taken in turns after one round of warming up."""
    times = {name: [] for name in cases}
    for round in range(rounds + 1):
        between(round)
        for name, case in cases.items():
            started = time.perf_counter()
            case()
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value):
    if not isinstance(value, float):
        return str(value)
    return f"{value:.3f}" if value < 2 else f"{value:.1f}" if value < 100 else f"{value:.0f}"


def script(name):
    """An installed command, as a user starts it."""
    return [str(Path(sys.executable).with_name(name))]
