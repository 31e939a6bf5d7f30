"""Writes the designer's workbook of units. Needs openpyxl.

    python3 sample-project/art/make_tables.py
"""

from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font

PATH = Path(__file__).resolve().parent.parent / "assets/tables/units.xlsx"

COLUMNS = {
    "Id": "id",
    "Side": "choice friend / foe",
    "Weapon": "choice sword / bow",
    "Health": "int 1..1000",
    "Damage": "int 0..100",
    "Pause": "float 0.2..10",
    "Speed": "float 0..10",
    "Gold": "int? 0..100",
    "Name": "label?",
    "Own name": "text",
    "Sound": "sound",
    "Idle": "sprite?",
    "Walk": "sprite?",
    "Attack": "sprite?",
}

UNITS = [
    ["hero", "friend", "sword", 220, 14, 0.8, 4.0, None, None, "Ardin", "sounds/hit"],
    ["warrior", "friend", "sword", 110, 8, 1.0, 4.0, None, None, None, "sounds/hit"],
    ["archer", "friend", "bow", 60, 6, 1.4, 4.0, None, None, None, "sounds/bow"],
    ["wolf", "foe", "sword", 100, 9, 1.0, 4.4, 3, "CreatureWolf", None, "sounds/hit"],
    ["rat", "foe", "bow", 50, 6, 1.5, 3.5, 1, "CreatureRat", None, "sounds/bow"],
]


def main() -> None:
    book = Workbook()
    book.properties.creator = None
    sheet = book.active
    sheet.title = "Units"
    sheet.append(["Pause is the seconds between attacks, and Speed is in metres a second."])
    sheet.append(list(COLUMNS))
    sheet.append(list(COLUMNS.values()))
    for unit in UNITS:
        sprites = [f"units/{unit[0]}/{motion}" for motion in ("idle", "walk", "attack")]
        sheet.append([*unit, *([] if unit[0] == "hero" else sprites)])
    for heading in sheet[2]:
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = 19
    book.save(PATH)


if __name__ == "__main__":
    main()
