"""Paints the valley's tiling ground. Needs numpy, Pillow, and oiiotool for the Maya IFF.

    python3 sample-project/art/make_ground.py
"""

import itertools
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from drawing import Path as Outline, arc, pairs
from palette import CREAM, DIRT, GRASS, LEAF, LIME, SAND, STONE, darker, lighter, mix, output
from tiling import (DOWN, SIDE, Field, Painting, cells, chiselled, emboss, noise, plain,
                    ramp, tint, to_image)

TUFT = pairs(-4, 0, -8, -10, -2, -4, 0, -14, 2, -4, 8, -11, 4, 0)


def scatter(seed: int, count: int, shape: Outline) -> Field:
    """A mask of a shape at many places and sizes, which wraps."""
    chance = random.Random(seed)
    mask = Image.new("L", (2 * SIDE, 2 * SIDE))
    draw = ImageDraw.Draw(mask)
    for _ in range(count):
        x, y = chance.uniform(0, SIDE), chance.uniform(0, SIDE)
        size, lean = chance.uniform(0.6, 1.3), chance.uniform(-0.4, 0.4)
        for left, top in itertools.product((x - SIDE, x, x + SIDE), (y - SIDE, y, y + SIDE)):
            draw.polygon([(2 * (left + size * (a + lean * b)), 2 * (top + size * b))
                          for a, b in shape], fill=255)
    return np.asarray(mask.reduce(2)) / 255


def pebbles(painting: Painting, seed: int, count: int, size: float) -> Painting:
    """Strews pale stones, each with a shadow."""
    mask = scatter(seed, count, arc(0, 0, size, 0.75 * size))
    painting = tint(painting, darker(DIRT, 0.5), 0.35 * np.roll(mask, 3, 0))
    return tint(painting, mix(CREAM, STONE, 0.4), 0.65 * mask)


def grass() -> Painting:
    """Dabs of green, with tufts."""
    painting = tint(plain(GRASS), LIME, 0.22 * ramp(noise(1, 0.16), -1, 1.5))
    for seed, color in enumerate((LEAF, LIME, darker(GRASS, 0.12), lighter(GRASS, 0.12))):
        painting = tint(painting, color, 0.24 * scatter(seed, 130, arc(0, 0, 17, 9)))
    painting = tint(painting, darker(LEAF, 0.15), 0.38 * scatter(5, 130, TUFT))
    return tint(painting, lighter(LIME, 0.2), 0.42 * scatter(6, 130, TUFT))


def dirt() -> Painting:
    """Trodden earth."""
    painting = tint(plain(DIRT), SAND, 0.14 * ramp(noise(10, 0.14), -1, 1.5))
    for seed, color in enumerate((darker(DIRT, 0.15), lighter(DIRT, 0.15)) * 2):
        painting = tint(painting, color, 0.22 * scatter(11 + seed, 90, arc(0, 0, 19, 9)))
    return pebbles(pebbles(painting, 15, 22, 5.5), 16, 70, 2.5)


def sand() -> Painting:
    """Rippled sand."""
    painting = tint(plain(SAND), DIRT, 0.12 * ramp(noise(20, 0.15), -1, 2))
    ripples = np.sin(2 * np.pi * (11 * DOWN + 0.3 * noise(21, 0.22)))
    painting = emboss(painting, ripples * ramp(noise(22, 0.2), -1.5, 1.5), 0.55)
    return pebbles(painting, 23, 36, 2.4)


def rock() -> Painting:
    """Weathered slabs, with some moss."""
    gap, stone = cells(30, 4, 6, 0.45)
    moss = ramp(noise(31, 0.12), 0.3, 1.6) * ramp(gap, 0.3, 0.05)
    return tint(chiselled(30, STONE, gap, stone, 0.45), GRASS, 0.4 * moss)


def save_as_maya_iff(image: Any, path: Path) -> None:
    """Pillow cannot write this format."""
    with tempfile.NamedTemporaryFile(suffix=".png") as png:
        image.save(png.name)
        subprocess.run(["oiiotool", png.name, "--nosoftwareattrib", "-o", path], check=True)


def main() -> None:
    """Writes the four grounds."""
    save_as_maya_iff(to_image(grass()), output("ground/grass.iff"))
    to_image(rock()).save(output("ground/rock.tga"))
    to_image(dirt()).save(output("ground/dirt.png"), optimize=True)
    to_image(sand()).save(output("ground/sand.png"), optimize=True)


if __name__ == "__main__":
    main()
