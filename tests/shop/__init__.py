"""A real mini-program, really compiled, running in the phone of the DevTools look-alike.

Tencent's: `wcc` and `wcsc`, which compile project/, and exparser and j-component, which render it.
The components are Vant's own. Ours, in DevTools' place: the watch and the reload, the page stack,
the wx API, the built-in components, and the automation port, which follows base library 2.30.
"""

from tests.shop.files import write_shop
from tests.shop.rig import HOME_PAGE, Shop, new_colour, shop_window

__all__ = ["HOME_PAGE", "Shop", "new_colour", "shop_window", "write_shop"]
