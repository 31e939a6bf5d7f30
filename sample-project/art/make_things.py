"""Draws the things in the mine. Needs Pillow.

    python3 sample-project/art/make_things.py

An image is one cell from floor to ceiling, with the origin in the middle of the floor.
"""

import math
from dataclasses import replace

from drawing import Pen, arc, blank, box, pairs, rounded
from palette import (FLAME, GOLD, INK, IRON, RED, STONE, WHITE, WOOD, darker, lighter, mix, output)

MIST = (196, 236, 234)


def floor() -> Pen:
    """A pen on a new image."""
    return blank(128).at(64, 126)


def sparkle(pen: Pen, size: float) -> None:
    """A four-pointed glint."""
    star = pairs(0, -5, 1, -1, 5, 0, 1, 1, 0, 5, -1, 1, -5, 0, -1, -1)
    pen.at(0, 0, 0, size).patch(star, WHITE)


def coin(step: int) -> Pen:
    """A coin, at a step of half a turn."""
    pen = floor().at(0, -22)
    wide, side = [(1, 0), (0.68, 1.6), (0.2, 1), (0.68, -1.6)][step]
    pen.shape(arc(side, 0, 12 * wide, 12), mix(GOLD, RED, 0.35))
    pen.shape(box(-abs(side), -12, abs(side), 12), mix(GOLD, RED, 0.35))
    face = replace(pen.at(-side, 0), edge=0.4 if side else 1.1, relief=2 * wide)
    face.shape(arc(0, 0, 12 * wide, 12), GOLD)
    face.line(arc(0, 0, 8 * wide, 8), 1, mix(GOLD, RED, 0.4))
    face.patch(pairs(0, -5, 3.6 * wide, 0, 0, 5, -3.6 * wide, 0), lighter(GOLD, 0.7))
    if step == 0:
        sparkle(pen.at(8, -9), 1)
    return pen


def gem(pen: Pen, glow: float) -> None:
    """A cut stone that burns inside."""
    pen.shape(pairs(-8, -14, 8, -14, 15, -5, 0, 16, -15, -5), FLAME)
    facets = [(pairs(-8, -14, -6, -5, -15, -5), FLAME), (pairs(8, -14, 15, -5, 6, -5), GOLD),
              (pairs(-8, -14, 8, -14, 6, -5, -6, -5), lighter(GOLD, 0.5)),
              (pairs(-15, -5, -6, -5, 0, 16), RED), (pairs(6, -5, 15, -5, 0, 16), FLAME),
              (pairs(-6, -5, 6, -5, 0, 16), mix(FLAME, GOLD, 0.6))]
    for path, color in facets:
        pen.patch(path, lighter(color, 0.25 * glow))


def ember(step: int) -> Pen:
    """The gem, afloat over its pedestal."""
    pen = floor()
    beat = math.sin(step * math.pi / 2)
    middle = pen.at(0, -66 - 2 * beat)
    middle.patch(arc(0, 0, 25 + 2 * beat, 25 + 2 * beat), mix(FLAME, GOLD, 0.4), 0.5, 7)
    pen.shape(box(-11, -36, 11, -8), STONE)
    for x in (-5, 0, 5):
        pen.line(pairs(x, -30, x, -14), 1.3, darker(STONE))
    for half, top, bottom in ((15, -11, -5), (20, -6, 0), (14, -37, -33), (19, -42, -36)):
        pen.shape(box(-half, top, half, bottom), STONE)
    pen.line(pairs(-17, -41, 17, -41), 1.6, GOLD)
    gem(middle, (beat + 1) / 2)
    sparkle(middle.at(*[(12, -13), (-16, 5), (-10, -15), (15, 7)][step]), 1.2)
    return pen


def ghost(step: int) -> Pen:
    """The ghost of a miner, who still wears his lamp."""
    pen = floor().at(0, -60 - 3 * step)
    wave = 3 - 6 * step
    pen.patch(arc(0, 0, 31, 43), MIST, 0.3, 6)
    for side in (-1, 1):
        pen.blob(pairs(16 * side, -10, 40 * side, -12 + wave, 40 * side, 4 + wave, 16 * side, 12),
                 MIST)
    hem = [(x + wave, y) for x, y in pairs(28, 46, 15, 30, 9, 50, 0, 30, -9, 50, -15, 30, -28, 46)]
    pen.blob([*pairs(-25, 5, -25, -38, 25, -38, 25, 5), *hem], MIST)
    for x in (-9, 9):
        pen.patch(arc(x, -13, 4.6, 6.4), INK)
        pen.patch(arc(x, -12, 1.6, 2), (120, 250, 236))
    pen.patch(arc(0, 4, 4.4, 5 + 2 * step), INK)
    pen.shape(arc(0, -26, 22, 17, 180, 360), mix(MIST, IRON, 0.6))
    pen.limb(pairs(-26, -26, 26, -26), 3.5, mix(MIST, IRON, 0.6))
    pen.ball(0, -34, 5.5, lighter(GOLD, 0.6))
    return pen


def torch(step: int) -> Pen:
    """A standing brazier."""
    pen = floor()
    lick = (-5, 1, 5)[step]
    pen.patch(arc(0, -72, 21, 24), FLAME, 0.4, 7)
    flame = pairs(-13, 3, -18, -9, -12 - lick / 2, -25, -12 - lick / 2, -25, -7, -16, -5, -27,
                  lick, -42 + abs(lick), lick, -42 + abs(lick), 8, -25, 8, -15,
                  14 - lick / 2, -23 - lick, 14 - lick / 2, -23 - lick, 18, -8, 13, 3)
    for color, size in ((mix(FLAME, RED, 0.3), 1), (GOLD, 0.72), (lighter(GOLD, 0.8), 0.4)):
        pen.at(0, -57, 0, size).patch(rounded(flame), color)
    pen.patch(arc(-2 * lick, -99 + lick, 1.2, 1.6), GOLD)
    for side in (-1, 0, 1):
        pen.limb(rounded(pairs(0, -46, 0, -18, 12 * side, -11, 14 * side, -2), False), 3.6, IRON)
    pen.ball(0, -27, 4, darker(GOLD))
    pen.shape(arc(0, -56, 16, 12, 0, 180), IRON)
    pen.limb(pairs(-17, -56, 17, -56), 3.6, darker(GOLD, 0.2))
    return pen


def key() -> Pen:
    """A gold key."""
    pen = floor().at(0, -25, -25)
    for x in (11, 17):
        pen.limb(pairs(x, 0, x, 7), 3.6, GOLD)
    pen.limb(pairs(-4, 0, 18, 0), 4, GOLD)
    pen.limb(arc(-11, 0, 7, 7), 4, GOLD)
    sparkle(pen.at(-6, -8, 25), 1)
    return pen


def barrel() -> Pen:
    """A hooped barrel."""
    pen = floor()
    pen.blob(pairs(-17, -52, -17, -52, 17, -52, 17, -52, 25, -26, 17, 0, 17, 0, -17, 0, -17, 0,
                   -25, -26), WOOD)
    pen.patch(arc(4, -27, 5, 19), lighter(WOOD), 0.7, 2)
    for x in (-11, -4, 4, 11):
        pen.line(rounded(pairs(x, -51, x * 1.45, -26, x, -1), False), 0.9, darker(WOOD, 0.55))
    for y in (-41, -11):
        pen.limb(rounded(pairs(-20, y, 0, y + 2, 20, y), False), 4, IRON)
        for x in (-12, 0, 12):
            pen.patch(arc(x, y + 1, 0.9, 0.9), lighter(IRON, 0.6))
    pen.shape(arc(0, -52, 17, 2.5), darker(WOOD, 0.15))
    return pen


def main() -> None:
    """Writes every frame of every thing."""
    pens = {"key": key(), "barrel": barrel()}
    for thing, count in ((coin, 4), (ember, 4), (ghost, 2), (torch, 3)):
        pens |= {f"{thing.__name__}{step + 1}": thing(step) for step in range(count)}
    for name, pen in pens.items():
        pen.finish().save(output(f"things/{name}.png"), optimize=True)


if __name__ == "__main__":
    main()
