"""Paints the mine's walls, floor and ceiling, one cell each. Needs numpy and Pillow.

    python3 sample-project/art/make_walls.py
"""

from typing import Any

import numpy as np
from PIL import Image

from drawing import SAMPLES, Path, Pen, arc, box, pairs
from palette import (BARK, CREAM, GOLD, INK, IRON, SLATE, STONE, WHITE, WOOD, Color, darker,
                     lighter, mix, output)
from tiling import ACROSS, DOWN, Painting, cells, chiselled, noise, plain, ramp, tint, to_image

DOORWAY = [(58.0, 258.0), *arc(128, 104, 70, 70, 180, 360), (198.0, 258.0)]


def masonry(seed: int, color: Color, columns: int, rows: int) -> Painting:
    """Courses of cut blocks."""
    y = (DOWN + 0.0012 * noise(seed, 0.06)) * rows % rows
    x = ((ACROSS + 0.0012 * noise(seed + 1, 0.06)) * columns + y.astype(int) % 2 / 2) % columns
    across, down = (0.5 - abs(x % 1 - 0.5)) * rows / columns, 0.5 - abs(y % 1 - 0.5)
    gap = -np.log(np.exp(-18 * across) + np.exp(-18 * down)) / 18
    shades = np.random.default_rng(seed).random((rows + 1, columns + 1))
    return chiselled(seed, color, gap, shades[y.astype(int), x.astype(int)])


def stone() -> Painting:
    """Raw rock, with flecks of ore."""
    gap, shade = cells(3, 4, 6, 0.4)
    ore = ramp(noise(4, 0.03), 1.9, 2.2) * ramp(noise(5, 0.2), 0.9, 1.2) * ramp(gap, 0.1, 0.2)
    return tint(chiselled(3, SLATE, gap, shade), GOLD, 0.85 * ore)


def pen_on(painting: Painting) -> Pen:
    """A pen for drawing over a painting."""
    image = to_image(painting, 512).resize((256 * SAMPLES, 256 * SAMPLES), Image.Resampling.BICUBIC)
    return Pen(image.convert("RGBA"), edge=1.2, relief=3)


def plank(pen: Pen, path: Path, color: Color, upright: bool) -> None:
    """Grained wood that shades the wall behind it."""
    pen.at(0, 3).patch(path, INK, 0.7, 4)
    pen.shape(path, color)
    lines = noise(7, 0.012, 0.35) if upright else noise(8, 0.35, 0.012)
    grain = to_image(plain((255, 255, 255)) * ramp(lines, 0, 2)[..., None], 512).convert("L")
    inside = Image.new("L", pen.image.size)
    inside.paste(grain.resize(pen.image.size), mask=pen.mask(path, 0, True))
    pen.fill(inside, darker(color, 0.6), 0.4)


def strap(pen: Pen, left: float, right: float, y: float) -> None:
    """A riveted band of iron."""
    pen.shape(box(left, y - 7, right, y + 7), IRON)
    for x in np.linspace(left + 7, right - 7, max(2, round((right - left) / 22))):
        pen.ball(x, y, 2.2, lighter(IRON, 0.4))


def timber() -> Any:
    """Rock behind two props and a lintel."""
    pen = pen_on(stone())
    plank(pen, pairs(24, 78, 78, 24, 100, 24, 24, 100), darker(WOOD, 0.15), False)
    plank(pen, pairs(232, 78, 178, 24, 156, 24, 232, 100), darker(WOOD, 0.15), False)
    for left in (6, 222):
        plank(pen, box(left, 20, left + 28, 262), WOOD, True)
        strap(pen, left - 1, left + 29, 92)
        strap(pen, left - 1, left + 29, 222)
    plank(pen, box(-8, 3, 264, 33), WOOD, False)
    for x in (20, 86, 170, 236):
        pen.ball(x, 18, 3, IRON)
    return pen.finish().convert("RGB")


def archway(inside: Pen) -> Any:
    """A wall whose arch shows another image."""
    pen = pen_on(stone())
    pen.patch(box(40, 100, 216, 260) + arc(128, 104, 92, 92, 180, 360), INK, 0.5, 5)
    pen.image.paste(inside.image, mask=pen.mask(DOORWAY, 0, True))
    for width in (8, 15, 22):
        pen.line(DOORWAY, width, INK, 0.18)
    for index in range(8):
        left, top = (34 + index // 2 % 2 * 4, 197)[index % 2], 105 + index // 2 * 38
        right = (59, 222 - index // 2 % 2 * 4)[index % 2]
        pen.shape(box(left, top, right, top + 36), mix(STONE, CREAM, index * 3 % 5 / 18))
    for index in (0, 1, 2, 4, 5, 6, 3):
        start, end = 180.6 + index * 180 / 7, 179.4 + (index + 1) * 180 / 7
        outer = 99 if index == 3 else 93
        block = arc(128, 104, outer, outer, start, end) + arc(128, 104, 69, 69, end, start)
        pen.shape(block, mix(STONE, CREAM, index * 3 % 5 / 14))
    return pen.finish().convert("RGB")


def door() -> Any:
    """An iron-bound door with a gold lock."""
    pen = pen_on(plain(INK))
    for index in range(6):
        left = 57 + index * 24
        plank(pen, box(left, 20, left + 22, 254), mix(WOOD, BARK, index * 2 % 5 / 8), True)
    for y in (92, 216):
        strap(pen, 60, 196, y)
    pen.limb(arc(128, 142, 12, 15, 180, 360), 5.5, lighter(IRON, 0.5))
    pen.blob(pairs(108, 141, 108, 141, 148, 141, 148, 141, 150, 180, 106, 180), GOLD)
    pen.patch(arc(128, 155, 5, 5), INK)
    pen.patch(pairs(126.5, 156, 129.5, 156, 132, 170, 124, 170), INK)
    return archway(pen)


def stairs() -> Any:
    """Steps that climb to daylight."""
    pen = pen_on(masonry(9, darker(SLATE, 0.3), 8, 12))
    pen.patch(arc(128, 92, 48, 58), lighter(GOLD, 0.4), 0.8, 14)
    pen.patch([(100, 124), *arc(128, 82, 28, 28, 180, 360), (156, 124)], (186, 226, 246))
    pen.patch(arc(128, 104, 20, 16), WHITE, 1, 8)
    pen.patch(arc(128, 124, 28, 11, 180, 360), (170, 208, 110))
    bottom = 256.0
    for step in range(9):
        half, rise = 72 - 5 * step, 23 - 2 * step
        color, top = mix(STONE, lighter(GOLD, 0.7), step / 9), bottom - rise
        pen.patch(box(128 - half, top, 128 + half, bottom), darker(color, 0.36))
        nose = top + 0.4 * rise
        pen.patch(pairs(133 - half, top, 123 + half, top, 128 + half, nose, 128 - half, nose),
                  lighter(color, 0.25))
        bottom = top
    pen.patch(pairs(106, 90, 150, 90, 176, 250, 80, 250), lighter(GOLD, 0.6), 0.25, 8)
    return archway(pen)


def main() -> None:
    """Writes every surface of the mine."""
    bricks = to_image(masonry(1, (166, 104, 80), 3, 6), 128)
    bricks.save(output("walls/brick.tga"), compression="tga_rle")
    to_image(stone()).save(output("walls/stone.tga"))
    images = {
        "timber": timber(), "door": door(), "stairs": stairs(),
        "floor": to_image(chiselled(11, (142, 120, 98), *cells(11, 4, 4, 0.3), 0.6)),
        "ceiling": to_image(chiselled(12, (98, 90, 94), *cells(12, 3, 4, 0.45), 0.6)),
    }
    for name, image in images.items():
        image.save(output(f"walls/{name}.png"), optimize=True)


if __name__ == "__main__":
    main()
