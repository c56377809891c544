"""Seeded scenes, and the things that happen to screenshots on their way to a bug report."""

import io
import random

from PIL import Image, ImageEnhance

from tests.scenes.studio import Sample
from wxshot_core.geometry import Box

DEVICES = {
    "iPhone 5": (320, 568),
    "iPhone 6": (375, 667),
    "iPhone 6 Plus": (414, 736),
    "iPhone X": (375, 812),
    "iPhone XR": (414, 896),
    "iPhone 12": (390, 844),
    "iPhone 15 Pro Max": (430, 932),
    "Nexus 5": (360, 640),
    "Nexus 6": (412, 732),
    "iPad": (768, 1024),
}
PAPERS = ["#fff", "#fff", "#f8f8f8", "#ededed", "#000", "#191919", "#333", "#1a6dd8", "#fdf3e3"]
HEADERS = ["#000", "#2b2b2b", "#07c160", "#e4393c", "none"]


def random_scene(seed):
    """Options for `Studio.draw`. One scene in seven holds no simulator."""
    dice = random.Random(seed)

    def sometimes(chance, value, otherwise):
        return value if dice.random() < chance else otherwise

    device = dice.choice(list(DEVICES))
    landscape = sometimes(0.06, 1, 0)
    scene = {
        "seed": seed,
        "size": (dice.randrange(1100, 1700), dice.randrange(680, 1050)),
        "scale": dice.choice([1, 1.25, 1.25, 1.5, 1.5, 2]),
        "theme": dice.choice(["dark", "dark", "light", "light", "grey"]),
        "generation": sometimes(0.25, "2.x", "1.x"),
        "side": sometimes(0.25, "right", "left"),
        "device": device,
        "landscape": landscape,
        "zoom": dice.choice([50, 60] if device == "iPad" or landscape else [50, 67, 75, 85, 100]),
        "margin": sometimes(0.25, dice.randrange(9, 20), dice.randrange(20, 150)),
        "top": sometimes(0.3, dice.randrange(10, 60), 28),
        "scroll": sometimes(0.06, dice.randrange(70, 150), 0),
        "shadow": sometimes(0.3, dice.choice(["black", "outline", "none"]), "shadow"),
        "page": dice.choice(["shop", "shop", "list", "list", "hello", "blank", "photo", "game"]),
        "night": sometimes(0.15, 1, 0),
        "paper": sometimes(0.5, dice.choice(PAPERS), ""),
        "header": sometimes(0.35, dice.choice(HEADERS), ""),
        "modal": sometimes(0.15, 1, 0),
        "cover": sometimes(0.2, dice.choice(["menu", "dialog", "arrow", "frame", "surround"]), ""),
    }
    scene["scrollbar"] = sometimes(0.2, 7 if scene["margin"] > 16 else 0, 0)
    if scene["theme"] != "dark" and scene["shadow"] == "none":
        scene["shadow"] = "outline"  # White on white would leave nothing to see.
    absent = dice.choice([{"window": "picker"}] * 2 + [{"window": "settings"}, {"side": "hidden"}])
    return scene | sometimes(1 / 7, absent, {})


def _with_a_phone(seed, dice):
    """A scene as real windows have it: with DevTools' own shadow, and nothing drawn over it."""
    scene = random_scene(seed) | {"window": "project", "shadow": "shadow", "cover": "", "scroll": 0}
    scene["side"] = dice.choice(["left", "left", "right"])
    scene["top"] = dice.choice([20, 30, 30])
    if scene["header"] == "none":
        scene["header"] = ""
    if scene["page"] == "game":
        return scene | {"navigation": "game"}
    if dice.random() < 0.15:
        scene["page"] = "card"
    return scene | {"navigation": dice.choice(["", "", "", "custom"])}


def tight_scene(seed):
    """The panel is about as wide as the phone, or a little narrower."""
    dice = random.Random(f"tight {seed}")
    scene = _with_a_phone(seed, dice)
    scene["zoom"] = 50 if scene["zoom"] < 67 and dice.random() < 0.3 else max(scene["zoom"], 75)
    if scene["device"] == "iPad" or scene["landscape"]:
        scene["zoom"] = min(scene["zoom"], 75)
    margin, scrollbar = dice.choice([-2, -1, 0, 0, 0, 1, 2, 3, 5]), dice.choice([0, 0, 3, 3, 6])
    return scene | {"margin": margin, "scrollbar": scrollbar}


def lone_scene(seed):
    """The detached simulator, or the window that holds nothing else."""
    dice = random.Random(f"lone {seed}")
    scene = _with_a_phone(seed, dice) | {"side": "left", "scrollbar": 0}
    scene["zoom"] = 75 if scene["device"] == "iPad" else dice.choice([75, 85, 100, 100])
    width, height = (round(side * scene["zoom"] / 100) for side in DEVICES[scene["device"]])
    if scene["landscape"]:
        width, height = height, width
    if dice.random() < 0.4:
        margin = dice.choice([0, 4, 10, 20, 40])
        size = width + 2 * margin, height + dice.randrange(130, 200)
        return scene | {"window": "lite", "generation": "2.x", "margin": margin, "size": size}
    bars, room = dice.choice([("device", 27)] * 3 + [("below", 27), ("title", 55), ("all", 83)])
    layout = {"generation": "1.x", "margin": 0, "top": 0, "size": (width, height + room)}
    return scene | layout | {"window": "detached", "bars": bars}


def covered_scene(seed):
    """A menu hangs over the phone's top."""
    dice = random.Random(f"covered {seed}")
    return _with_a_phone(seed, dice) | {"cover": dice.choice(["dropdown", "dropdown", "menu"])}


def decoy_scene(seed):
    """A window with no simulator, most often with a picture of a phone in it."""
    dice = random.Random(f"decoy {seed}")
    scene = _with_a_phone(seed, dice) | {"landscape": 0, "modal": 0}
    window = dice.choice(["create", "create", "create", "image", "debugger"])
    if window == "create":
        size = dice.choice([(1104, 600), (1104, 600), (1000, 640), (1200, 700)])
        return scene | {"window": window, "size": size, "device": "iPhone X", "shadow": "none"}
    if window == "debugger":
        return scene | {"window": window, "size": dice.choice([(375, 694), (390, 871), (900, 600)])}
    return scene | {"window": window, "shadow": dice.choice(["shadow", "black", "none"])}


KINDS = {
    "Project windows": random_scene,
    "No gutter": tight_scene,
    "Detached and simulator-only": lone_scene,
    "A menu over the top": covered_scene,
    "Dialogs, pictures and debuggers": decoy_scene,
}


def rescaled(sample, dice):
    picture, box, clipped = sample
    factor = dice.uniform(0.5, 0.95) if picture.width > 2000 else dice.uniform(0.75, 1.5)
    size = round(picture.width * factor), round(picture.height * factor)
    method = dice.choice([Image.LANCZOS, Image.BICUBIC, Image.BILINEAR])
    box = box and Box(*(round(edge * factor) for edge in box))
    return Sample(picture.resize(size, method), box, clipped)


def recoloured(sample, dice):
    """Another colour profile, or now and then the negative, which swaps the themes."""
    gamma, inverted = dice.uniform(0.8, 1.25), dice.random() < 0.3
    curve = [round(255 * (level / 255) ** gamma) for level in range(256)]
    picture = sample.picture.point((curve[::-1] if inverted else curve) * 3)
    return sample._replace(picture=ImageEnhance.Color(picture).enhance(dice.uniform(0, 1.5)))


def cropped(sample, dice):
    """Keeps the phone's sides and top, and half the time cuts off its bottom."""
    picture, box, clipped = sample
    width, height = picture.size
    kept = box or Box(width // 4, height // 4, width * 3 // 4, height * 3 // 4)
    cut = dice.random() < 0.5 and kept.height > kept.width
    lowest = (kept.top + kept.height * 0.6, kept.bottom - 20) if cut else (kept.bottom + 8, height)
    frame = Box(
        round(dice.uniform(0, max(0, kept.left - 8))),
        round(dice.uniform(0, max(0, kept.top - 8))),
        min(width, round(dice.uniform(kept.right + 8, width))),
        min(height, round(dice.uniform(*lowest))),
    )
    box = box and box.intersection(frame).shifted(-frame.left, -frame.top)
    return Sample(picture.crop(frame), box, bool(box) and (clipped or cut))


def compressed(sample, dice):
    file = io.BytesIO()
    sample.picture.save(file, "JPEG", quality=dice.randrange(70, 96))
    return sample._replace(picture=Image.open(file).convert("RGB"))


def mangled(sample, dice):
    return compressed(rescaled(cropped(sample, dice), dice), dice)


TRANSFORMS = [rescaled, recoloured, cropped, compressed, mangled]


def outcome(sample, detection):
    if not sample.box:
        return "invented" if detection else "refused"
    if not detection:
        return "missed"
    error = max(abs(found - true) for found, true in zip(detection.box, sample.box, strict=True))
    return "found" if error <= 3 else "wrong"
