"""Paints the sample's textures. Needs Pillow, and oiiotool for the Maya IFF.

    python3 sample-project/art/make_pictures.py
"""

import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SIDE = 128

Color = tuple[int, int, int]


def shade(color: Color, change: int) -> Color:
    red, green, blue = (min(255, max(0, value + change)) for value in color)
    return red, green, blue


def add_grain(image: Image.Image, chance: random.Random, strength: int) -> None:
    for y in range(image.height):
        for x in range(image.width):
            change = chance.randint(-strength, strength)
            image.putpixel((x, y), shade(image.getpixel((x, y)), change))


def bricks() -> Image.Image:
    chance = random.Random(1)
    image = Image.new("RGB", (SIDE, SIDE), (176, 168, 152))
    draw = ImageDraw.Draw(image)
    for row in range(8):
        for column in range(4):
            color = shade((150, 72, 52), chance.randint(-22, 22))
            left, top = column * 32 + row % 2 * 16, row * 16
            for wrapped in (left, left - SIDE):
                draw.rectangle((wrapped + 1, top + 1, wrapped + 30, top + 14), fill=color)
    add_grain(image, chance, 8)
    return image


def grass() -> Image.Image:
    chance = random.Random(2)
    image = Image.new("RGB", (SIDE, SIDE), (62, 104, 44))
    for _ in range(2500):
        x, y = chance.randrange(SIDE), chance.randrange(SIDE)
        lean, brightness = chance.uniform(-0.5, 0.5), chance.randint(-20, 20)
        for step in range(5):
            place = (round(x + lean * step) % SIDE, (y - step) % SIDE)
            image.putpixel(place, shade((70, 120, 50), brightness + step * 5))
    return image


def hero() -> Image.Image:
    """Four bands, which make_hero.py maps: skin, tunic, trousers and boots."""
    image = Image.new("RGB", (64, 64))
    draw = ImageDraw.Draw(image)
    bands = [(226, 178, 142), (48, 96, 168), (112, 84, 56), (52, 40, 36)]
    for index, color in enumerate(bands):
        draw.rectangle((0, index * 16, 63, index * 16 + 15), fill=color)
    add_grain(image, random.Random(3), 4)
    return image


def save_as_maya_iff(image: Image.Image, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".png") as png:
        image.save(png.name)
        subprocess.run(["oiiotool", png.name, "--nosoftwareattrib", "-o", path], check=True)


def main() -> None:
    bricks().save(ASSETS / "walls/brick.tga", compression="tga_rle")
    save_as_maya_iff(grass(), ASSETS / "ground/grass.iff")
    hero().save(ASSETS / "characters/hero.png")


if __name__ == "__main__":
    main()
