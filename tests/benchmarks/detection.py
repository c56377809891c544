"""Accuracy and speed of simulator detection: `python -m tests.benchmarks.detection [FOLDER]`.

FOLDER holds real screenshots and a labels.json: a list of objects with "file", "screen"
([left, top, right, bottom], or null without a simulator) and "clipped".
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from itertools import product
from pathlib import Path

from PIL import Image

from tests.scenes.sketch import random_sketch
from tests.scenes.studio import Sample, open_studio
from tests.scenes.variety import KINDS, TRANSFORMS, outcome
from wxshot_core.geometry import Box
from wxshot_core.simulator.detect import find_simulator, still_holds

# Tune on seeds below this only, or the held-out rows stop meaning anything.
HELD_OUT = 300_000
COLUMNS = "Pictures", "With a phone", "Within 3 px", "Not found", "Wrong box", "Without", "Refused"


def real_samples(folder):
    for label in json.loads((folder / "labels.json").read_text(encoding="utf-8-sig")):
        with Image.open(folder / label["file"]) as picture:
            box = label["screen"] and Box(*label["screen"])
            yield Sample(picture.convert("RGB"), box, label["clipped"])


def altered(samples, seed, copies):
    dice = random.Random(seed)
    for sample in samples:
        for transform in dice.sample(TRANSFORMS, copies):
            yield transform(sample, dice)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_accuracy(name, samples):
    counts = Counter(outcome(sample, find_simulator(sample.picture)) for sample in samples)
    phones = counts["found"] + counts["missed"] + counts["wrong"]
    found = f"{counts['found']} ({counts['found'] / max(phones, 1):.1%})"
    others = counts["refused"] + counts["invented"]
    print_row(name, phones, found, counts["missed"], counts["wrong"], others, counts["refused"])


def milliseconds(action, *arguments):
    def once():
        start = time.perf_counter()
        action(*arguments)
        return 1000 * (time.perf_counter() - start)

    return f"{statistics.median(once() for _ in range(30)):.1f} ms"


def print_timings(studio):
    print_row("Picture", "find_simulator", "still_holds")
    print_row(*["---"] * 3)
    layouts = {"with gutters": {}, "no gutter": {"margin": 0}, "no simulator": {"side": "hidden"}}
    for (name, layout), scale in product(layouts.items(), (1, 2)):
        picture = studio.draw(size=(1920, 1080), scale=scale, zoom=100, **layout).picture
        found = find_simulator(picture)
        assert bool(found) == (name != "no simulator")
        check = milliseconds(still_holds, picture, found) if found else ""
        print_row(
            "{}x{}, {}".format(*picture.size, name), milliseconds(find_simulator, picture), check
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="labelled real screenshots")
    parser.add_argument("--scenes", type=int, default=100, help="per row; 0 skips drawn scenes")
    options = parser.parse_args()
    with open_studio() as studio:

        def scenes(kind, first):
            return (studio.draw(**kind(first + n)) for n in range(options.scenes))

        print_timings(studio)
        print()
        print_row(*COLUMNS)
        print_row(*["---"] * len(COLUMNS))
        if folder := options.folder:
            print_accuracy("Real screenshots", real_samples(folder))
            copies = altered(real_samples(folder), HELD_OUT, len(TRANSFORMS))
            print_accuracy("Real screenshots, altered with fresh seeds", copies)
        if options.scenes:
            for name, kind in KINDS.items():
                print_accuracy(name, scenes(kind, HELD_OUT))
                print_accuracy(f"{name}, altered", altered(scenes(kind, HELD_OUT), HELD_OUT, 1))
            sketches = (random_sketch(HELD_OUT + n) for n in range(options.scenes))
            print_accuracy("Plain sketches", sketches)


if __name__ == "__main__":
    main()
