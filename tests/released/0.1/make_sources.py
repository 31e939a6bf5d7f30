"""Writes the sources that are not typed by hand. It needs Debian's python3-fonttools."""
import base64
import json
import math
import struct
import zlib
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

HERE = Path(__file__).parent
Pixel = tuple[int, int, int, int]
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def write(name: str, content: bytes, folder: str = "project") -> None:
    path = HERE / folder / "assets" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def png(rows: list[list[Pixel]]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(pixels), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def filled(pixel: Pixel, width: int, height: int) -> bytes:
    return png([[pixel] * width] * height)


def write_images() -> None:
    ramp = png([[(60 * x, 200 * y, 7, 255) for x in range(4)] for y in range(2)])
    write("art/ramp.png", ramp)
    write("art/twin.png", ramp)
    write("art/brick.png", filled(RED, 4, 4))
    write("art/brick.png", filled(BLUE, 4, 4), "update")
    write("art/flag.png", png([[RED, GREEN], [BLUE, RED]]))
    write("art/leaf.png", png([[GREEN, (0, 255, 0, 0)]]))
    write("art/sign.png", filled(RED, 1, 1))
    write("art/sign@pl.png", filled(GREEN, 1, 1))
    write("coin/spin1.png", filled(RED, 4, 2))
    write("coin/spin2.png", filled(BLUE, 2, 2))
    write("levels/tiles.png", png([[RED] * 4 + [GREEN] * 4] * 4))


def wav(rate: int, channels: int, samples: list[int], more: bytes = b"") -> bytes:
    form = struct.pack("<IHHIIHH", 16, 1, channels, rate, rate * channels * 2, channels * 2, 16)
    data = struct.pack(f"<I{len(samples)}h", 2 * len(samples), *samples)
    body = b"WAVEfmt " + form + b"data" + data + more
    return b"RIFF" + struct.pack("<I", len(body)) + body


def write_sounds() -> None:
    # A sampler chunk with one loop, over frames 1 and 2.
    loop = b"smpl" + struct.pack("<16I", 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0)
    write("sounds/click.wav", wav(8000, 2, [0, 1, 1000, -1000, 32767, -32768, 5, -5], loop))
    tone = [round(16384 * math.sin(2 * math.pi * 440 * at / 48000)) for at in range(4800)]
    write("voice/en/Greeting.wav", wav(48000, 1, tone))


def write_heightmap() -> None:
    """9×9 points. Of 16 metres, a point has (column - 4) × row / 2, and none left of column 4."""
    metres = [max(column - 4, 0) * row / 2 for row in range(9) for column in range(9)]
    write("levels/hill.r16", struct.pack("<81H", *(round(it / 16 * 65535) for it in metres)))


def write_font() -> None:
    """At 16 px, each glyph is a solid box that is 10 px high and has 1 px on either side."""
    pixel = 64
    advances = {chr(code): 8 for code in [*range(0x21, 0x7f), 0xf3]} | {"i": 4, " ": 4, "\xa0": 4}
    names = {letter: f"uni{ord(letter):04X}" for letter in advances}

    def box(advance: int, is_blank: bool) -> Any:
        pen = TTGlyphPen(None)
        if not is_blank:
            pen.moveTo((pixel, 0))
            for x, y in (1, 10), (advance - 1, 10), (advance - 1, 0):
                pen.lineTo((x * pixel, y * pixel))
            pen.closePath()
        return pen.glyph()

    font = FontBuilder(16 * pixel, isTTF=True)
    font.setupGlyphOrder([".notdef", *names.values()])
    font.setupCharacterMap({ord(letter): name for letter, name in names.items()})
    font.setupGlyf({".notdef": box(8, False)} |
                   {names[it]: box(advances[it], it.isspace()) for it in names})
    font.setupHorizontalMetrics({".notdef": (8 * pixel, pixel)} |
                                {names[it]: (advances[it] * pixel, pixel) for it in names})
    font.setupHorizontalHeader(ascent=12 * pixel, descent=-4 * pixel)
    font.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    font.setupPost(keepGlyphNames=False)
    font.addOpenTypeFeatures(f"feature kern {{ pos uni0041 uni0056 {-2 * pixel}; }} kern;")
    font.save(HERE / "project" / "boxes.ttf")


class Accessors:
    """The arrays of a glTF, in one buffer."""

    def __init__(self) -> None:
        self.data = b""
        self.all: list[dict[str, Any]] = []

    def add(self, kind: str, items: list[list[float]], code: str = "f") -> int:
        self.all.append({
            "bufferView": 0, "byteOffset": len(self.data), "count": len(items), "type": kind,
            "componentType": {"f": 5126, "B": 5121}[code],
            "min": list(map(min, zip(*items))), "max": list(map(max, zip(*items)))})
        self.data += b"".join(struct.pack(f"<{len(item)}{code}", *item) for item in items)
        return len(self.all) - 1

    def json(self) -> dict[str, Any]:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return {"accessors": self.all,
                "bufferViews": [{"buffer": 0, "byteLength": len(self.data)}],
                "buffers": [{"byteLength": len(self.data), "uri": uri}]}


def write_arm() -> None:
    """A triangle on two bones. In 2 s the elbow turns 90° about Z, and "flex" goes to 1."""
    arrays = Accessors()
    skin = {"POSITION": arrays.add("VEC3", [[0, 0, 0], [2, 0, 0], [1, 1, 0]]),
            "NORMAL": arrays.add("VEC3", [[0, 0, 1]] * 3),
            "TEXCOORD_0": arrays.add("VEC2", [[0, 1], [1, 1], [0.5, 0]]),
            "JOINTS_0": arrays.add("VEC4", [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]], "B"),
            "WEIGHTS_0": arrays.add("VEC4", [[1, 0, 0, 0], [1, 0, 0, 0], [0.75, 0.25, 0, 0]])}
    flex = {"POSITION": arrays.add("VEC3", [[0, 0, 0], [0, 0, 0], [0, 0.5, 0]])}
    floor = {"POSITION": arrays.add("VEC3", [[0, 0, 0], [0, 0, 4], [4, 0, 0]])}
    unbind = arrays.add("MAT4", [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1] for x in (0, -1)])
    times = arrays.add("SCALAR", [[0], [2]])
    turns = arrays.add("VEC4", [[0, 0, 0, 1], [0, 0, math.sqrt(0.5), math.sqrt(0.5)]])
    weights = arrays.add("SCALAR", [[0], [1]])
    scene = {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2, 3]}],
        "nodes": [{"name": "shoulder", "children": [1]},
                  {"name": "elbow", "translation": [1, 0, 0]},
                  {"name": "sleeve", "mesh": 0, "skin": 0},
                  {"name": "UCX_floor", "mesh": 1, "translation": [0, -1, 0]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": unbind}],
        "meshes": [{"primitives": [{"attributes": skin, "targets": [flex], "material": 0}],
                    "weights": [0], "extras": {"targetNames": ["flex"]}},
                   {"primitives": [{"attributes": floor}]}],
        "materials": [{"name": "cloth", "emissiveFactor": [0, 0, 0.5], "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0.5, 0.25, 1], "baseColorTexture": {"index": 0},
            "metallicFactor": 0.125, "roughnessFactor": 0.75}}],
        "textures": [{"source": 0}], "images": [{"uri": "../art/brick.png"}],
        "animations": [{
            "name": "bend",
            "samplers": [{"input": times, "output": turns}, {"input": times, "output": weights}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                         {"sampler": 1, "target": {"node": 2, "path": "weights"}}]}]}
    write("models/arm.gltf", json.dumps(scene | arrays.json()).encode() + b"\n")


if __name__ == "__main__":
    write_images()
    write_sounds()
    write_heightmap()
    write_font()
    write_arm()
