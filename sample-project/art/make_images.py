"""Paints the hero's colors and the plain shapes of the interface. Needs Pillow.

    python3 sample-project/art/make_images.py
"""

import itertools
import math
from typing import Any

from PIL import Image

from palette import HERO_BANDS, HERO_ROWS, darker, lighter, mix, output

SIDE = 64
PIXELS = list(itertools.product(range(SIDE), repeat=2))


def hero() -> Any:
    """A band for each color, from shade to light, which make_hero.py maps."""
    image = Image.new("RGB", (SIDE, SIDE))
    for x, y in PIXELS:
        color = HERO_BANDS[min(y * HERO_ROWS // SIDE, len(HERO_BANDS) - 1)]
        image.putpixel((x, y), mix(darker(color, 0.2), lighter(color, 0.08), x / SIDE))
    return image


def spot() -> Any:
    """White that fades from the middle to the edge."""
    image = Image.new("RGBA", (SIDE, SIDE))
    middle = (SIDE - 1) / 2
    for x, y in PIXELS:
        near = max(0, 1 - math.hypot(x - middle, y - middle) / middle)
        image.putpixel((x, y), (255, 255, 255, round(255 * near * near * (3 - 2 * near))))
    return image


def main() -> None:
    """Writes the three images."""
    hero().save(output("characters/hero.png"))
    spot().save(output("ui/spot.png"))
    Image.new("RGB", (4, 4), "white").save(output("ui/white.png"))


if __name__ == "__main__":
    main()
