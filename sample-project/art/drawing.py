"""Outlined, shaded shapes on a supersampled image. The make_ scripts import this.

Lengths are in pixels of the finished image, Y is down, and angles are degrees clockwise.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from palette import INK, Color, darker, lighter, mix

SAMPLES = 4

Point = tuple[float, float]
Path = Sequence[Point]


def rounded(path: Path, closed: bool = True) -> list[Point]:
    """Cuts corners until they are curves. A point that is given twice stays sharp."""
    points = list(path)
    for _ in range(3):
        pairs = zip(points, points[1:] + (points[:1] if closed else []))
        cut = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)
               for a, b in pairs for t in (0.25, 0.75)]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points


def arc(x: float, y: float, wide: float, high: float,
        start: float = 0, end: float = 360) -> list[Point]:
    """Points along an ellipse with those radii, where 0 degrees is to the right."""
    angles = [math.radians(start + (end - start) * step / 40) for step in range(41)]
    return [(x + wide * math.cos(a), y + high * math.sin(a)) for a in angles]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """The corners of a rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def pairs(*numbers: float) -> list[Point]:
    """A path from x, y, x, y and so on."""
    return list(zip(numbers[::2], numbers[1::2]))


@dataclass(frozen=True)
class Pen:
    """Draws on an image, from an origin of its own."""

    image: Any
    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    edge: float = 1.1
    relief: float = 2.6

    def place(self, point: Point) -> Point:
        """Where a point of the pen's is in the finished image."""
        turn = math.radians(self.angle)
        cos, sin = self.scale * math.cos(turn), self.scale * math.sin(turn)
        return self.x + point[0] * cos - point[1] * sin, self.y + point[0] * sin + point[1] * cos

    def at(self, x: float, y: float, angle: float = 0, scale: float = 1) -> "Pen":
        """A pen that is moved, turned and scaled from this one."""
        x, y = self.place((x, y))
        return replace(self, x=x, y=y, angle=self.angle + angle, scale=self.scale * scale)

    def mask(self, path: Path, width: float, filled: bool) -> Any:
        """What a path covers, if its line is so wide."""
        mask = Image.new("L", self.image.size)
        draw = ImageDraw.Draw(mask)
        points = [(x * SAMPLES, y * SAMPLES) for x, y in map(self.place, path)]
        if filled:
            draw.polygon(points, fill=255)
            points.append(points[0])
        if width:
            radius = width * SAMPLES / 2
            draw.line(points, fill=255, width=round(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), fill=255)
        return mask

    def fill(self, mask: Any, color: Color, opacity: float = 1) -> None:
        """Lays a color over the image through a mask."""
        layer = Image.new("RGBA", self.image.size, color)
        layer.putalpha(mask.point(lambda value: round(value * opacity)))
        self.image.alpha_composite(layer)

    def shade(self, mask: Any, color: Color, depth: float) -> None:
        """Fills a mask as a solid that is lit from above."""
        self.fill(mask, color)
        for tint, step in ((lighter(color), -0.5 * depth), (darker(color, 0.27), depth)):
            moved = ImageChops.offset(mask, round(step * SAMPLES * 0.6), round(-step * SAMPLES))
            self.fill(ImageChops.subtract(mask, moved), tint)

    def shape(self, path: Path, color: Color) -> None:
        """An outlined, shaded polygon."""
        self.fill(self.mask(path, 2 * self.edge, True), mix(color, INK, 0.85))
        self.shade(self.mask(path, 0, True), color, self.relief)

    def blob(self, path: Path, color: Color) -> None:
        """A shape with round corners."""
        self.shape(rounded(path), color)

    def ball(self, x: float, y: float, radius: float, color: Color) -> None:
        """A round shape."""
        replace(self, relief=min(self.relief, radius / 3)).shape(arc(x, y, radius, radius), color)

    def limb(self, path: Path, width: float, color: Color) -> None:
        """An outlined, shaded line."""
        width *= self.scale
        self.fill(self.mask(path, width + 2 * self.edge, False), mix(color, INK, 0.85))
        self.shade(self.mask(path, width, False), color, min(self.relief, width / 3.5))

    def patch(self, path: Path, color: Color, opacity: float = 1, blur: float = 0) -> None:
        """A plain polygon."""
        mask = self.mask(path, 0, True)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * SAMPLES))
        self.fill(mask, color, opacity)

    def line(self, path: Path, width: float, color: Color, opacity: float = 1) -> None:
        """A plain line."""
        self.fill(self.mask(path, width * self.scale, False), color, opacity)

    def outline(self, width: float = 1) -> None:
        """Thickens the edge of all that is drawn so far."""
        blurred = self.image.getchannel("A").filter(ImageFilter.GaussianBlur(width * SAMPLES / 1.5))
        drawn = self.image.copy()
        self.fill(blurred.point(lambda value: 255 * (value > 16)), INK)
        self.image.alpha_composite(drawn)

    def finish(self) -> Any:
        """The image at its real size."""
        side = self.image.width // SAMPLES
        return self.image.resize((side, side), Image.Resampling.HAMMING)


def blank(side: int) -> Pen:
    """A pen at the top left of a clear square."""
    return Pen(Image.new("RGBA", (side * SAMPLES, side * SAMPLES)))
