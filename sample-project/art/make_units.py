"""Draws the frames of the four kinds of billboard unit. Needs Pillow.

    python3 sample-project/art/make_units.py

A unit faces right, with its origin between its feet.
"""

from dataclasses import dataclass
from typing import Any, Callable

from drawing import Pen, Point, arc, blank, box, pairs, rounded
from palette import (BARK, BLUE, CREAM, GOLD, HAIR, INK, IRON, LEATHER, NAVY, PINK, RED, SKIN,
                     STEEL, WHITE, WINE, WOOD, Color, darker, lighter, output)

WOLF_FUR = (122, 122, 142)
RAT_FUR = (156, 124, 104)


@dataclass
class Pose:
    near_foot: Point = (-8, 0)
    far_foot: Point = (7, 0)
    sink: float = 0
    lean: float = 0
    sway: float = 0
    attack: int = 0


POSES = {
    "idle1": Pose(),
    "idle2": Pose(sink=1.6, sway=1),
    "walk1": Pose((-17, -1), (15, 0), 2, 4, 3),
    "walk2": Pose((1, -8), (1, 0), -1, 3, 0),
    "walk3": Pose((12, 0), (-15, -1), 2, 4, -3),
    "walk4": Pose((-3, 0), (6, -8), -1, 3, 0),
    "attack1": Pose((-12, 0), (11, 0), 1, -4, 0, 1),
    "attack2": Pose((-16, 0), (14, 0), 3, 6, 3, 2),
    "attack3": Pose((-14, 0), (13, 0), 3, 4, -2, 3),
}


def legs(pen: Pen, pose: Pose, cloth: Color, boot: Color) -> None:
    """Both legs, of which the far one is darker."""
    for hip, (x, y), dim in ((5, pose.far_foot, 0.2), (-6, pose.near_foot, 0)):
        knee = ((hip + x) / 2 + 1 - y / 2, -16 + y / 2)
        pen.limb([(hip, -28 + pose.sink), knee, (x, y - 7)], 10, darker(cloth, dim))
        foot = pairs(-6, -12, 6, -12, 5, -7, 12, -6, 12, 0, 12, 0, -6, 0, -6, 0)
        pen.at(x, y).blob(foot, darker(boot, dim))


def torso(pen: Pen, color: Color) -> None:
    """A trunk, from a pen at the hips."""
    pen.blob(pairs(-12, -38, 13, -38, 15, -16, 17, 4, 15, 5, -16, 5, -18, 4, -15, -16), color)


def belt(pen: Pen, color: Color = LEATHER) -> None:
    """A belt with a buckle."""
    pen.shape(box(-15.5, -10, 15.5, -5), color)
    pen.ball(5, -7.5, 3.4, GOLD)


def arm(pen: Pen, shoulder: Point, hand: Point, sleeve: Color, skin: Color) -> None:
    """An arm that sags at the elbow."""
    elbow = ((shoulder[0] + hand[0]) / 2 - 1, (shoulder[1] + hand[1]) / 2 + 3)
    pen.limb([shoulder, elbow, hand], 8.5, sleeve)
    pen.ball(*hand, 4.8, skin)


def face(pen: Pen) -> None:
    """A human face, from a pen at the middle of the head."""
    pen.blob(pairs(-14, -14, 18, -14, 19, 9, 11, 17, -12, 16), SKIN)
    for x in (3, 13):
        pen.patch(arc(x, 3, 2, 3.2), INK)
        pen.patch(arc(x + 0.6, 1.8, 0.8, 0.9), WHITE)
    pen.patch(arc(-3, 8.5, 3.2, 2), PINK, 0.8)
    pen.line(pairs(6, 10.5, 8, 11, 10, 10.3), 1.1, WINE)


def helmet(pen: Pen, sway: float) -> None:
    """A plumed helmet over a face."""
    plume = pairs(4, -15, 3, -28, -14, -28, -27, -14 + sway, -27, -14 + sway, -13, -17)
    pen.blob(plume, BLUE)
    face(pen)
    pen.blob(pairs(-18, -6, -5, -6, -6, 10, -9, 15, -20, 12), darker(STEEL, 0.15))
    pen.shape(arc(0.5, -4, 18.5, 16, 180, 360), STEEL)
    pen.limb(pairs(-17, -4, 0, -4.5, 18, -4.5), 4, GOLD)
    pen.line(arc(0.5, -4, 13, 12, 285, 325), 2, WHITE)


def hood(pen: Pen, sway: float) -> None:
    """A pointed hood around a face."""
    pen.blob(pairs(22, -10, 8, -25, -12, -22, -30, -17 + sway, -30, -17 + sway, -19, -5, -20, 18,
                   18, 20), BLUE)
    face(pen.at(2, 1, 0, 0.9))
    pen.blob(pairs(-11, 6, -12, -13, 19, -13, 19, -3, 19, -3, 10, -7, 4, -2, 4, -2, 1, -6, -6, -2),
             GOLD)
    pen.limb(rounded(pairs(-9, 15, -15, 0, -6, -14, 13, -15, 20, -7), False), 4, lighter(BLUE, 0.2))


def glare(pen: Pen, iris: Color) -> None:
    """A beast's eye under its brow."""
    pen.patch(arc(0, 0, 4.6, 3.9), INK)
    pen.patch(arc(0, 0, 3.5, 2.8), iris)
    pen.patch(arc(1.2, 0, 1.3, 2.4), INK)
    pen.line(pairs(-5, -4.6, 5, -1.8), 2.4, INK)


def wolf_head(pen: Pen, snarl: float) -> None:
    """A wolf's head, with its jaw dropped by `snarl` degrees."""
    pen.shape(pairs(1, -12, 8, -26, 13, -8), darker(WOLF_FUR, 0.2))
    jaw = pen.at(4, 8, snarl)
    jaw.shape(pairs(16, 2, 18, -3, 20, 2), WHITE)
    jaw.blob(pairs(-6, -2, 24, 0, 22, 7, -4, 9), darker(CREAM, 0.15))
    pen.shape(pairs(-14, -9, -7, -15, 5, -16, 13, -11, 17, -4, 12, 9, 1, 15, -8, 15, -18, 16,
                    -15, 10, -23, 7, -17, 2, -21, -2), WOLF_FUR)
    pen.shape(pairs(-15, -7, -12, -27, -1, -13), WOLF_FUR)
    pen.patch(pairs(-12, -11, -11, -21, -5.5, -13), PINK)
    for x in (13, 22):
        pen.shape(pairs(x - 2, 8, x, 13.5, x + 2, 8), WHITE)
    pen.blob(pairs(2, 3, 14, -4, 32, -1, 30, 10, 2, 10), lighter(WOLF_FUR, 0.6))
    pen.ball(28.5, 0.5, 3, INK)
    glare(pen.at(6, -5), GOLD)


def rat_head(pen: Pen) -> None:
    """A rat's head, in a red headband."""
    pen.ball(5, -16, 8, darker(RAT_FUR, 0.2))
    pen.shape(box(18, 8, 23, 16), WHITE)
    pen.blob(pairs(-17, -14, 8, -16, 19, -3, 32, 3, 29, 9, 8, 16, -17, 15), RAT_FUR)
    pen.patch(rounded(pairs(0, 8, 26, 4, 25, 9, 6, 14, -4, 13)), lighter(RAT_FUR, 0.5))
    pen.shape(pairs(-15, -1, -28, -1, -23, 4, -27, 10), RED)
    pen.limb(pairs(-16, -1, -3, -8, 10, -11), 4, RED)
    pen.ball(-11, -15, 10, RAT_FUR)
    pen.patch(arc(-10.5, -14.5, 6.3, 6.6), PINK)
    pen.ball(30, 4, 3.2, PINK)
    glare(pen.at(9, -1), (255, 110, 80))
    for drop in (-1, 4):
        pen.line(pairs(19, 6, 8, 8 + drop), 0.7, INK)


def sword(pen: Pen) -> None:
    """A sword that points up from its grip."""
    pen.limb(pairs(0, 7, 0, -6), 3.5, LEATHER)
    pen.shape(pairs(-3.8, -7, -4.2, -33, 0, -40, 4.2, -33, 3.8, -7), STEEL)
    pen.line(pairs(0.5, -10, 0.5, -33), 1.3, WHITE)
    pen.limb(pairs(-7.5, -7, 7.5, -7), 3.6, GOLD)


def axe(pen: Pen) -> None:
    """An axe that points up from its grip."""
    pen.limb(pairs(0, 11, 0, -35), 4, WOOD)
    for side in (1, -1):
        blade = pairs(0, -30, 5, -31, 10, -37, 14, -31, 15, -26, 14, -21, 10, -15, 5, -21, 0, -22)
        pen.shape([(x * side, y) for x, y in blade], darker(STEEL, 0.12))
    pen.shape(box(-2.5, -31, 2.5, -21), IRON)


def shield(pen: Pen) -> None:
    """A blue shield with a gold rim."""
    rim = pairs(-12, -13, -12, -13, 0, -17, 12, -13, 12, -13, 13, 7, 0, 18, 0, 18, -13, 7)
    pen.blob(rim, GOLD)
    pen.at(0, 0, 0, 0.76).blob(rim, BLUE)
    pen.patch(pairs(0, -8, 5, -1, 0, 7, -5, -1), CREAM)


def swing(pen: Pen, pose: Pose, weapon: Callable[[Pen], None], sleeve: Color, skin: Color) -> None:
    """The near arm with its weapon: at rest, raised, striking or following through."""
    x, y, angle = [(-22 - pose.sway, -15, -20 - 2 * pose.sway), (-24, -42, -28),
                   (14, -22, 76), (10, -14, 108)][pose.attack]
    weapon(pen.at(x, y, angle))
    arm(pen, (-10, -28), (x, y), sleeve, skin)


def shoot(pen: Pen, pose: Pose, sleeve: Color, skin: Color) -> None:
    """Both hands and a bow: carried, nocked, drawn or loosed."""
    x, y, angle, pull = [(27, -13, 24 + pose.sway, 9), (32, -19, 10, 18),
                         (36, -21, 0, 33), (36, -21, 2, 9)][pose.attack]
    bow = pen.at(x, y, angle, 0.88)
    bow.line(pairs(-9, -28, -pull, 0, -9, 28), 1.1, CREAM)
    bow.limb(rounded(pairs(-9, -29, -8, -24, 3, -13, 1, 0, 3, 13, -8, 24, -9, 29), False),
             3.8, WOOD)
    pen.ball(x, y, 4.6, skin)
    if pose.attack in (1, 2):
        bow.limb(pairs(-pull, 0, 42 - pull, 0), 1.6, CREAM)
        bow.at(42 - pull, 0).shape(pairs(0, -3.5, 8, 0, 0, 3.5), STEEL)
    hand = [(-15 - pose.sway, -11), (15, -22), (5, -21), (-19, -31)][pose.attack]
    arm(pen, (-10, -28), hand, sleeve, skin)


def quiver(pen: Pen, feather: Color) -> None:
    """Arrows, slung on the back."""
    for x in (-3.5, 3.5):
        pen.blob(pairs(x, -10, x - 4, -20, x, -28, x + 4, -20), feather)
    pen.limb(pairs(0, -9, 0, 12), 10, BARK)


def warrior(feet: Pen, hips: Pen, pose: Pose) -> None:
    """A human with a sword and a shield."""
    legs(feet, pose, NAVY, LEATHER)
    torso(hips, BLUE)
    hips.patch(box(-16, 0.5, 15.5, 3), CREAM)
    belt(hips)
    helmet(hips.at(1, -50), pose.sway)
    shield(hips.at(19 - 2 * (pose.attack > 1), -17 + pose.sway / 2, 4))
    swing(hips, pose, sword, darker(STEEL, 0.15), SKIN)
    hips.ball(-11, -29, 6.5, STEEL)


def archer(feet: Pen, hips: Pen, pose: Pose) -> None:
    """A hooded human with a bow."""
    hips.blob(pairs(-6, -38, -18, -30, -27 - pose.sway, 7, -27 - pose.sway, 7, 5, 8), NAVY)
    quiver(hips.at(-19, -25, -30), CREAM)
    legs(feet, pose, darker(CREAM, 0.25), HAIR)
    hips.limb(pairs(8, -27, 32 if pose.attack else 25, -20 if pose.attack else -14), 8, CREAM)
    torso(hips, BLUE)
    hips.limb(pairs(-10, -31, 12, -10), 3, WOOD)
    belt(hips)
    hood(hips.at(0, -52), pose.sway)
    shoot(hips, pose, CREAM, SKIN)


def wolf(feet: Pen, hips: Pen, pose: Pose) -> None:
    """A wolf-man with an axe."""
    tail = hips.at(-12, -2, 3 * pose.sway - 15)
    tail.blob(pairs(2, -4, -14, -6, -30, -6, -30, -6, -22, 9, -4, 7), WOLF_FUR)
    legs(feet, pose, WOLF_FUR, darker(WOLF_FUR, 0.2))
    arm(hips, (12, -29), (24 + pose.sway, -14), darker(WOLF_FUR, 0.2), WOLF_FUR)
    hips.blob(pairs(-20, -40, 20, -40, 18, -14, 14, 4, -15, 4, -17, -14), WOLF_FUR)
    hips.patch(arc(5, -20, 9, 13), lighter(WOLF_FUR, 0.6))
    hips.shape(pairs(-15, -7, 15, -7, 17, 5, 9, 3, 3, 9, -4, 3, -17, 6), RED)
    hips.limb(pairs(12, -32, -11, -9), 8, RED)
    belt(hips, WINE)
    wolf_head(hips.at(2, -50), 20 if pose.attack else 3)
    swing(hips, pose, axe, WOLF_FUR, lighter(WOLF_FUR))


def rat(feet: Pen, hips: Pen, pose: Pose) -> None:
    """A giant rat with a bow."""
    tail = pairs(-10, 0, -26, 14, -43, 6, -35 + pose.sway, -14, -44 + pose.sway, -22)
    hips.limb(rounded(tail, False), 4, PINK)
    quiver(hips.at(-19, -21, -35), RED)
    legs(feet, pose, RAT_FUR, PINK)
    hips.limb(pairs(8, -27, 32 if pose.attack else 25, -20 if pose.attack else -14), 8, RAT_FUR)
    torso(hips, RED)
    hips.patch(arc(6, -18, 6, 12), lighter(RAT_FUR, 0.5))
    belt(hips)
    rat_head(hips.at(2, -49))
    shoot(hips, pose, RAT_FUR, PINK)


def frame(unit: Callable[[Pen, Pen, Pose], None], pose: Pose) -> Any:
    """One image of a unit."""
    feet = blank(128).at(64, 125.5)
    hips = feet.at(0, -27 + pose.sink, pose.lean)
    unit(feet, hips, pose)
    feet.outline(1.2)
    if pose.attack == 2 and unit in (warrior, wolf):
        hips.patch(arc(6, -36, 49, 48, -72, 0) + arc(4, -36, 39, 46, 0, -72), WHITE, 0.85)
    return feet.finish()


def main() -> None:
    """Writes every frame of every unit."""
    for unit in (warrior, archer, wolf, rat):
        for name, pose in POSES.items():
            frame(unit, pose).save(output(f"units/{unit.__name__}/{name}.png"), optimize=True)


if __name__ == "__main__":
    main()
