"""Draws the mine's sign in each language. Needs Pillow with raqm, and Debian's Noto fonts.

    python3 sample-project/art/make_signs.py
"""

from dataclasses import replace
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFont

from drawing import SAMPLES, Pen, blank, pairs, rounded
from palette import BARK, INK, IRON, LEAF, WHITE, WOOD, darker, output

SERIF = ("NotoSerif-Bold.ttf", 0)

# The titles of the text Tale, each with a font file and the face in it.
TITLES = {
    "en": ("The Old\nMine", SERIF),
    "de": ("Die alte\nMine", SERIF),
    "fr": ("La vieille\nmine", SERIF),
    "ja": ("古い鉱山", ("NotoSansCJK-Bold.ttc", 0)),
    "ko": ("오래된\n광산", ("NotoSansCJK-Bold.ttc", 1)),
    "ru": ("Старая\nшахта", SERIF),
    "th": ("เหมืองเก่า", ("NotoSerifThai-Bold.ttf", 0)),
    "ar": ("المنجم القديم", ("NotoNaskhArabic-Bold.ttf", 0)),
}


def board() -> Pen:
    """The sign without its words."""
    pen = replace(blank(256), edge=2, relief=4)
    pen.shape(pairs(116, 14, 128, 6, 140, 14, 142, 253, 114, 253), BARK)
    pen.line(pairs(125, 165, 123, 225), 1.5, darker(BARK))
    pen.shape(pairs(12, 28, 243, 24, 246, 62, 238, 68, 246, 73, 244, 152, 13, 155, 10, 116,
                    19, 111, 10, 106), darker(WOOD, 0.12))
    for seam in (68, 111):
        pen.line(pairs(16, seam, 240, seam), 1.6, darker(WOOD, 0.45))
    for x, y in pairs(30, 44, 140, 54, 24, 88, 150, 97, 50, 127, 130, 141):
        grain = pairs(x, y, x + 25, y - 3, x + 55, y + 2, x + 85, y - 1)
        pen.line(rounded(grain, False), 1.2, darker(WOOD, 0.25))
    for x, y in pairs(24, 40, 232, 37, 24, 142, 232, 140):
        pen.ball(x, y, 3, IRON)
    pen.shape(pairs(104, 253, 96, 233, 111, 243, 114, 224, 123, 243, 133, 231, 137, 244, 152, 227,
                    149, 245, 160, 240, 152, 253), LEAF)
    pen.outline(1.5)
    return pen


def lettering(language: str) -> Any:
    """A mask of the title, as large as fits the board."""
    title, (file, face) = TITLES[language]
    font = ImageFont.truetype(file, 60 * SAMPLES, face, layout_engine=ImageFont.Layout.RAQM)
    page = Image.new("L", (512 * SAMPLES, 256 * SAMPLES))
    ImageDraw.Draw(page).multiline_text(
        (100, 100), title, 255, font, align="center", spacing=-2 * SAMPLES, language=language)
    words = page.crop(page.getbbox())
    words.thumbnail((200 * SAMPLES, 98 * SAMPLES), Image.Resampling.LANCZOS)
    mask = Image.new("L", (256 * SAMPLES, 256 * SAMPLES))
    mask.paste(words, (128 * SAMPLES - words.width // 2, 89 * SAMPLES - words.height // 2))
    return mask


def main() -> None:
    """Writes the English sign, and a variant for each other language."""
    for language in TITLES:
        pen, mask = board(), lettering(language)
        pen.fill(ImageChops.offset(mask, SAMPLES, 2 * SAMPLES), INK, 0.9)
        pen.fill(mask, WHITE)
        suffix = "" if language == "en" else f"@{language}"
        pen.finish().save(output(f"signs/mine{suffix}.png"), optimize=True)


if __name__ == "__main__":
    main()
