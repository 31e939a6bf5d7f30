"""Draws the mine as a Tiled map, which can then be edited in Tiled like any other.

    python3 sample-project/art/make_mine.py
"""

import base64
import struct
import xml.etree.ElementTree as tree
import zlib
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets/maps"
CELL = 256

PLAN = """
#######################
#####T#T###b..c#...c.b#
S@.........t..........#
#####T#T###...c#.##T#.#
#c.b#######.####.##T#.#
#...T...T##.####t....c#
#.k.......#.####.######
#t..T.c.T.#.#BBBDBBBBBB
#######T..T.TBt......tB
#c..b##...c..B..B..B..B
#.....T.....tB........B
#..#..#T#.###B........B
#c...........B.cB..Bc.B
#t..c##b.c###Bt..e...tB
#############BBBBBBBBBB
""".split()

WALLS = {"#": "stone.tga", "T": "timber.png", "B": "brick.tga", "S": "stairs.png", "D": "door.png"}
THINGS = {"c": "coin", "k": "key", "e": "ember", "t": "torch", "b": "barrel", "@": "start"}

# Each ghost goes round these cells.
HAUNTS = [[(16, 2), (21, 2), (21, 5), (16, 5)], [(15, 10), (20, 10), (20, 11), (15, 11)]]


def add(parent: tree.Element, tag: str, **attributes: object) -> tree.Element:
    return tree.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_property(owner: tree.Element, name: str, kind: str, value: object) -> None:
    add(add(owner, "properties"), "property", name=name, type=kind, value=value)


def tileset() -> tree.Element:
    """After the walls comes the door once more, as it is when it is open."""
    files = [*WALLS.values(), WALLS["D"]]
    root = tree.Element("tileset", name="walls", tilewidth=str(CELL), tileheight=str(CELL))
    root.attrib.update(version="1.8", tilecount=str(len(files)), columns="0")
    for number, file in enumerate(files):
        tile = add(root, "tile", id=number)
        if number == len(WALLS):
            add_property(tile, "solid", "bool", "false")
        elif file == WALLS["D"]:
            add_property(tile, "alternate", "int", len(WALLS))
        side = 128 if file == WALLS["B"] else CELL
        add(tile, "image", width=side, height=side, source=f"../walls/{file}")
    return root


def add_walls(root: tree.Element) -> None:
    cells = ["".join(WALLS).find(mark) + 1 for mark in "".join(PLAN)]
    packed = zlib.compress(struct.pack(f"<{len(cells)}I", *cells))
    layer = add(root, "layer", id=1, name="walls", width=len(PLAN[0]), height=len(PLAN))
    data = add(layer, "data", encoding="base64", compression="zlib")
    data.text = base64.b64encode(packed).decode()


def add_object(layer: tree.Element, kind: str, x: float, y: float) -> tree.Element:
    return add(layer, "object", id=len(layer) + 1, type=kind, x=x * CELL, y=y * CELL)


def add_trigger(layer: tree.Element, kind: str, x: int, y: int) -> None:
    """It reaches half a cell past the one that it is about."""
    trigger = add_object(layer, kind, x - 0.5, y - 0.5)
    trigger.attrib.update(width=str(2 * CELL), height=str(2 * CELL))


def add_thing(layer: tree.Element, kind: str, x: int, y: int) -> None:
    thing = add_object(layer, kind, x + 0.5, y + 0.5)
    if kind == "coin":
        add_property(thing, "worth", "int", 5)
    if kind in ("start", "ember"):
        thing.set("name", kind)
    add(thing, "point")


def add_objects(layer: tree.Element) -> None:
    for y, row in enumerate(PLAN):
        for x, mark in enumerate(row):
            if mark in THINGS:
                add_thing(layer, THINGS[mark], x, y)
            elif mark in "DS":
                add_trigger(layer, "lock" if mark == "D" else "exit", x, y)
    for haunt in HAUNTS:
        ghost = add_object(layer, "ghost", 0.5, 0.5)
        add_property(ghost, "speed", "float", 1.1)
        add(ghost, "polygon", points=" ".join(f"{x * CELL},{y * CELL}" for x, y in haunt))


def mine() -> tree.Element:
    root = tree.Element("map", version="1.8", orientation="orthogonal", infinite="0")
    root.attrib.update(width=str(len(PLAN[0])), height=str(len(PLAN)))
    root.attrib.update(tilewidth=str(CELL), tileheight=str(CELL))
    add(root, "tileset", firstgid=1, source="walls.tsx")
    add_walls(root)
    objects = add(root, "objectgroup", id=2, name="things")
    add_objects(objects)
    root.attrib.update(nextlayerid="3", nextobjectid=str(len(objects) + 1))
    return root


def save(root: tree.Element, name: str) -> None:
    tree.indent(root, " ")
    tree.ElementTree(root).write(FOLDER / name, encoding="UTF-8", xml_declaration=True)


if __name__ == "__main__":
    save(tileset(), "walls.tsx")
    save(mine(), "mine.tmx")
