"""Noise, cells and relief that wrap at the edges. The make_ scripts import this.

A field is a square array with a number for each sample, and a painting has three.
"""

from typing import Any

import numpy as np
from PIL import Image

from palette import Color

SIDE = 512

Field = Any
Painting = Any

DOWN, ACROSS = np.mgrid[:SIDE, :SIDE] / SIDE


def noise(seed: int, wide: float, high: float = 0) -> Field:
    """Smooth noise with a deviation of 1, and features of about that share of the tile."""
    waves = np.fft.fftfreq(SIDE, 1 / SIDE)
    keep = np.exp(-(waves[None, :] * wide) ** 2 - (waves[:, None] * (high or wide)) ** 2)
    keep[0, 0] = 0
    white = np.random.default_rng(seed).normal(size=(SIDE, SIDE))
    field = np.fft.ifft2(np.fft.fft2(white) * keep).real
    return field / field.std()


def ramp(field: Field, start: float, end: float) -> Field:
    """Goes smoothly from 0 at `start` to 1 at `end`."""
    part = np.clip((field - start) / (end - start), 0, 1)
    return part * part * (3 - 2 * part)


def plain(color: Color) -> Painting:
    """A painting of one color."""
    return np.ones((SIDE, SIDE, 1)) * np.array(color)


def tint(painting: Painting, color: Color, amount: Field) -> Painting:
    """Moves each sample toward a color."""
    return painting + (np.array(color) - painting) * np.clip(amount, 0, 1)[..., None]


def cells(seed: int, columns: int, rows: int, jitter: float = 0.35) -> tuple[Field, Field]:
    """Irregular stones: each sample's distance from a crack, and a number from 0 to 1 a stone."""
    chance = np.random.default_rng(seed)
    x = (ACROSS + 0.003 * noise(seed, 0.1)) * columns
    y = (DOWN + 0.003 * noise(seed + 1, 0.1)) * rows
    distances = []
    for row, column in np.ndindex(rows, columns):
        shift_x, shift_y = chance.uniform(-jitter, jitter, 2)
        across = (x - column - row % 2 / 2 - shift_x + columns / 2) % columns - columns / 2
        down = (y - row - shift_y + rows / 2) % rows - rows / 2
        distances.append(np.hypot(across, down).astype(np.float32))
    stack = np.array(distances)
    first, second, third = np.sort(stack, axis=0)[:3]
    # A soft minimum rounds the corners where three stones meet.
    gap = -np.log(np.exp(-14 * (second - first)) + np.exp(-14 * (third - first))) / 14
    return gap, chance.random(len(stack))[stack.argmin(axis=0)]


def emboss(painting: Painting, height: Field, strength: float) -> Painting:
    """Lights the slopes that face up, and shades those that face down."""
    down, across = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
    light = np.tanh((down + 0.4 * across) * strength)
    return tint(tint(painting, (255, 238, 200), 0.36 * light), (44, 30, 52), -0.5 * light)


def chiselled(seed: int, color: Color, gap: Field, stone: Field, contrast: float = 1) -> Painting:
    """Stones with bevelled edges and chipped faces, from what `cells` gives."""
    painting = plain(color) * (0.9 + 0.2 * stone[..., None])
    painting = tint(painting, (186, 142, 100), 0.25 * (stone * 7 % 1))
    _, chips = cells(seed + 50, 9, 11, 0.5)
    painting *= (0.96 + 0.08 * chips + 0.008 * noise(seed, 0.012))[..., None]
    height = ramp(gap + 0.012 * noise(seed + 2, 0.04), 0, 0.2) + 0.8 * np.minimum(gap, 0.5)
    painting = emboss(painting, height + 0.05 * ramp(noise(seed + 3, 0.09), 0.5, 0.8), 5)
    painting = tint(painting, (52, 40, 48), 0.75 * ramp(gap, 0.06, 0) + 0.15 * ramp(gap, 0.3, 0))
    return plain(color) + (painting - plain(color)) * contrast


def to_image(painting: Painting, side: int = 256) -> Any:
    """A painting as an RGB image, of a side that divides SIDE."""
    return Image.fromarray(np.clip(painting, 0, 255).astype(np.uint8)).reduce(SIDE // side)
