import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from wxshot_core.imaging.mosaic import ScrolledPicture, join_pictures

WIDTH, HEIGHT = 200, 600
HEADER, FOOTER, BUTTON = (255, 0, 0), (0, 0, 255), (90, 0, 90)


@pytest.mark.parametrize("seed", range(40))
def test_what_is_fixed_shows_once_and_all_else_is_the_page(seed):
    chance = random.Random(seed)
    page = Image.new("RGB", (WIDTH, chance.randint(900, 3000)), "white")
    for top in range(0, page.height, chance.randint(30, 90)):
        ImageDraw.Draw(page).text((chance.randint(0, 150), top), f"Row {top}", "grey")
    button, views = chance.randint(100, 460), []
    for shift in [*range(0, page.height - HEIGHT, HEIGHT // 3 - 2), page.height - HEIGHT]:
        screen = page.crop((0, shift, WIDTH, shift + HEIGHT))
        screen.paste(HEADER, (0, 0, WIDTH, 50))
        screen.paste(FOOTER, (0, HEIGHT - 55, WIDTH, HEIGHT))
        screen.paste(BUTTON, (150, button, 190, button + 40))
        views.append(ScrolledPicture(shift, screen))
    joined = np.asarray(join_pictures(views))
    fixed = [(joined == colour).all(axis=2) for colour in (HEADER, FOOTER, BUTTON)]
    assert [int(one.sum()) for one in fixed] == [50 * WIDTH, 55 * WIDTH, 40 * 40]
    assert ((joined == np.asarray(page)).all(axis=2) | np.any(fixed, axis=0)).all()
