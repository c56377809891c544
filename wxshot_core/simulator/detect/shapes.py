"""The proportions of the devices that DevTools simulates."""

# Long side over short: iPads, 16:9 phones and notched phones.
TABLET, PLAIN, NOTCHED = _RATIOS = (4 / 3, 1.777, 2.166)
# iPhone 4, the Windows client and 18:9 phones. On their side they would match too many panes.
_UPRIGHT_RATIOS = (3 / 2, 5 / 3, 2.0)
STOUTEST, SLIMMEST = 1.25, 2.4  # Custom devices have any proportions between these.
_MODEL_SPREAD = 0.001  # Models of one ratio differ by this share of the long side.


def misfit(width: int, height: int) -> float:
    """How many pixels the long side is from that of the nearest device."""
    short, long = sorted((width, height))
    ratios = _RATIOS + (_UPRIGHT_RATIOS if height > width else ())
    return min(abs(long - short * ratio) for ratio in ratios)


def is_device(width: int, height: int) -> bool:
    short, long = sorted((width, height))
    return misfit(width, height) <= height_slack(short, long / short)


def height_slack(width: int, ratio: float) -> float:
    """Allows for a pixel of error in each edge, and for models that differ by a hair."""
    return 2 + 2 * ratio + _MODEL_SPREAD * width * ratio
