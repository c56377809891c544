"""Bare windows drawn with Pillow: quick, and plainer than any real DevTools."""

import random

from PIL import Image, ImageDraw, ImageFilter

from tests.scenes.studio import Sample
from wxshot_core.geometry import Box

# Panel, bars, and the panes beside the panel.
DARK = "#2e2e2e", "#3c3c3c", "#1e1e1e"
LIGHT = "#ffffff", "#f0f0f0", "#e9ebee"
GREY = "#e8e8ea", "#f7f7f7", "#ffffff"
BAR, FOOTER = 90, 26


def sketch(
    size=(1400, 900),
    phone=(375, 667),
    panel=(0, 480),
    top=120,
    theme=DARK,
    page="white",
    shadow=True,
    radius=0,
    cards=True,
    capsule=False,
):
    """`panel` is its left and right; the phone is centred in it. `phone=None` hides it.

    With `capsule`, the phone has one for a 375 px device and the bars have text.
    """
    width, height = size
    stage = Box(panel[0], BAR, panel[1], height - FOOTER)
    picture = Image.new("RGB", size, theme[2])
    pen = ImageDraw.Draw(picture)
    for y in range(BAR + 10, height, 22):
        for x in range(20, width, 420):
            pen.text((x + y % 5 * 16, y), "this.setData({ goods })"[: 8 + y % 15], "#888")
    picture.paste(theme[1], (0, 0, width, BAR))
    picture.paste(theme[1], (0, stage.bottom, width, height))
    inside = Image.new("RGB", size, theme[0])
    box = phone and Box.at(stage.left + (stage.width - phone[0]) // 2, top, *phone)
    if box and shadow:
        blurred = _mask(size, box.shifted(0, 4), radius, 70).filter(ImageFilter.GaussianBlur(5))
        inside.paste("#8c8c8c", mask=blurred)
    if box:
        inside.paste(
            _page(size, box, page, cards, 120 if capsule else 80),
            mask=_mask(size, box, radius, 255),
        )
    if box and capsule:
        _draw_capsule(inside, box, "black" if page == "white" else "white")
        for y, text in (BAR - 20, "iPhone 6  100%  " * 4), (stage.bottom + 6, "pages/index/index"):
            pen.text((stage.left + 30, y), text, "#888", font_size=13)
    picture.paste(inside.crop(stage), stage)
    visible = box and box.intersection(stage)
    return Sample(picture, visible, visible != box)


def random_sketch(seed):
    dice = random.Random(seed)
    size = dice.randrange(1200, 2000), dice.randrange(760, 1200)
    width, height = dice.choice([(320, 568), (375, 667), (375, 812), (390, 844), (414, 896)])
    zoom = dice.choice([0.75, 0.85, 1, 1.25])
    phone = round(width * zoom), round(height * zoom)
    span = phone[0] + 2 * dice.choice([8, 14, 30, 60, 120])
    left = dice.choice([0, 0, 240, size[0] - span])
    theme = dice.choice([DARK, LIGHT, GREY])
    page = dice.choice(["white", "#f6f6f6", "#111", "#666", "#1a6dd8"])
    return sketch(
        size,
        phone,
        panel=(left, left + span),
        top=max(BAR + dice.randrange(10, 50), dice.choice([0, (size[1] - phone[1]) // 2])),
        theme=theme,
        page=page,
        shadow=dice.random() < 0.5 or (theme, page) == (LIGHT, "white"),
        radius=dice.choice([0, 0, 12, 36]),
        cards=dice.random() < 0.7,
    )


def _draw_capsule(picture, box, colour):
    mask = Image.new("L", (8 * 87, 8 * 32))
    pen = ImageDraw.Draw(mask)
    discs = (13.5, 2.4, 255), (22, 3.5, 255), (30.5, 2.4, 255), (65, 8.5, 255), (65, 6.5, 0)
    for x, radius, ink in (*discs, (65, 3, 255)):
        pen.ellipse([8 * edge for edge in (x - radius, 16 - radius, x + radius, 16 + radius)], ink)
    zoom = box.width / 375
    mask = mask.resize((round(87 * zoom), round(32 * zoom)), Image.LANCZOS)
    rise = 48 if box.height > 2 * box.width else 24  # Tall phones have a notch.
    picture.paste(colour, (box.right - round(94 * zoom), box.top + round(rise * zoom)), mask)


def _mask(size, box, radius, opacity):
    mask = Image.new("L", size)
    corners = box.left, box.top, box.right - 1, box.bottom - 1
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius, opacity)
    return mask


def _page(size, box, colour, cards, header):
    page = Image.new("RGB", size, colour)
    for y in range(box.top + header, box.bottom - 160, 150) if cards else ():
        page.paste("#fdd9a0", (box.left + 14, y, box.right - 14, y + 136))
    return page
