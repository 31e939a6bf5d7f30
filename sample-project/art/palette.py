"""The colors that all the sample's art shares, in sRGB. The make_ scripts import this."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"

Color = tuple[int, int, int]

INK = (44, 30, 40)
WHITE = (255, 252, 242)
CREAM = (243, 228, 192)
SKIN = (246, 196, 152)
PINK = (232, 150, 142)
HAIR = (172, 88, 42)
BLUE = (62, 122, 208)
NAVY = (46, 72, 136)
RED = (208, 60, 50)
WINE = (140, 42, 48)
GOLD = (248, 194, 68)
FLAME = (250, 128, 40)
STEEL = (204, 216, 226)
IRON = (90, 92, 108)
WOOD = (166, 114, 66)
BARK = (116, 78, 52)
LEATHER = (96, 62, 46)
HIDE = (190, 146, 100)
STONE = (156, 148, 138)
SLATE = (126, 121, 120)
GRASS = (122, 164, 76)
LEAF = (98, 154, 66)
LIME = (146, 184, 76)
PINE = (50, 112, 80)
DIRT = (180, 142, 96)
SAND = (226, 204, 152)

# The rows of characters/hero.png, from the top.
HERO_BANDS = [SKIN, HAIR, BLUE, NAVY, CREAM, GOLD, STEEL, LEATHER, INK, WOOD]
HERO_ROWS = 16


def mix(start: Color, end: Color, amount: float) -> Color:
    """The color that is `amount` of the way from one to the other."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end))
    return red, green, blue


def darker(color: Color, amount: float = 0.3) -> Color:
    """Shadows lean to violet."""
    return mix(color, (48, 30, 62), amount)


def lighter(color: Color, amount: float = 0.3) -> Color:
    """Lights lean to yellow."""
    return mix(color, (255, 248, 218), amount)


def output(name: str) -> Path:
    """The path of an asset, whose folder this makes."""
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
