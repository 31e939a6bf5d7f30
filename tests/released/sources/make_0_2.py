"""Writes the sources of 0.2/ that are not typed by hand."""
import json
import math
from typing import Any

from fontTools.ttLib.tables.TupleVariation import TupleVariation

from files import (BLUE, GREEN, PIXEL, RED, Accessors, Release, box_font, filled, glyph_name,
                   loop_chunk, png, wav)

RELEASE = Release("0.2")
write = RELEASE.write


def hdr(colors: list[tuple[int, int, int]], side: int) -> bytes:
    """Returns a row of squares as a Radiance file. The channels are whole numbers below 8."""
    width = side * len(colors)
    pixels = [(32 * red, 32 * green, 32 * blue, 131) for red, green, blue in colors]
    runs = b"".join(bytes([128 + side, pixel[at]]) for at in range(4) for pixel in pixels)
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {side} +X {width}\n"
    return header.encode() + (bytes([2, 2, 0, width]) + runs) * side


def write_images() -> None:
    wall, top = (2, 1, 1), (2, 5, 1)
    write("art/sky.hdr", hdr([wall, wall, top, wall, wall, wall], 16))
    write("art/glow.hdr", hdr([(4, 2, 1)], 8))
    write("art/dice.png", png([[(40 * face, 0, 0, 255) for face in range(6)]]))
    write("art/ground1.png", filled(RED, 2, 2))
    write("art/ground2.png", filled(GREEN, 2, 2))
    write("art/ground2.png", filled(BLUE, 2, 2), "update")
    write("art/new.png", filled(GREEN, 1, 1), "update")
    write("art/even.png", filled(RED, 8, 4))
    write("art/odd.png", filled(RED, 7, 3))
    write("large/wall.png", filled(GREEN, 128, 128))
    write("large/floors1.png", filled(RED, 128, 128))
    write("large/floors2.png", filled(BLUE, 128, 128))
    write("icons/keys.png", filled(RED, 2, 2))
    write("icons/pad.png", filled(GREEN, 4, 2))
    write("icons/sign.png", filled(RED, 1, 1))
    write("icons/sign@es-419.png", filled(GREEN, 1, 1))
    write("levels/tiles.png", png([[RED] * 8 + [GREEN] * 8] * 8))
    write("models/cloth.png", filled(BLUE, 1, 1))
    write("models/cloth.png", filled(GREEN, 4, 4), "expansion/project")
    # These two are equal, and large enough to be stored once.
    write("models/mask.png", filled(GREEN, 4, 4))
    write("models/twin.png", filled(GREEN, 4, 4))


def write_sounds() -> None:
    """Both are for the left, right and LFE speakers. Those of the hum have 200, 300 and 100 Hz."""
    ping_pong = loop_chunk(first=1, last=2, direction=1, count=3)
    write("sounds/rattle.wav", wav(8000, 3, list(range(12)), ping_pong, speakers=0xb))
    tones = [round(8192 * math.sin(2 * math.pi * hertz * at / 8000))
             for at in range(800) for hertz in (200, 300, 100)]
    write("sounds/hum.wav", wav(8000, 3, tones, speakers=0xb))


def write_font() -> None:
    """At the weight 700 each box is 2 px wider. The red circle's emoji is a red box."""
    emoji = "\N{LARGE RED CIRCLE}"
    font = box_font(" ß\N{HEBREW LETTER ALEF}\N{HEBREW LETTER VAV}\N{ARABIC LETTER BEH}" + emoji)
    font.setupFvar([("wght", 400, 400, 700, "Weight")], [])

    # The corners of the box, and then the four phantom points, of which the second is the advance.
    stays, moves = (0, 0), (2 * PIXEL, 0)
    deltas = [stays, stays, moves, moves, stays, moves, stays, stays]
    boxes = [name for name in font.font.getGlyphOrder() if name != glyph_name(" ")]
    font.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in boxes})

    font.setupCPAL([[(1, 0, 0, 1)]])
    font.setupCOLR({glyph_name(emoji): [(glyph_name("A"), 0)]})
    font.save(RELEASE.folder / "project" / "boxes.ttf")


def write_gltf(name: str, scene: dict[str, Any], arrays: Accessors, part: str = "project") -> None:
    start = {"asset": {"version": "2.0"}, "scene": 0}
    write(name, json.dumps(start | scene | arrays.json()).encode() + b"\n", part)


def about_y(degrees: float) -> list[float]:
    half = math.radians(degrees) / 2
    return [0, math.sin(half), 0, math.cos(half)]


MATERIALS = [
    {"name": "cloth", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": True,
     "emissiveFactor": [0, 0, 0.5],
     "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {
         "KHR_texture_transform": {"rotation": 0.5}}}},
     "normalTexture": {"index": 1, "scale": 0.75},
     "occlusionTexture": {"index": 1, "strength": 0.125},
     "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3},
                    "KHR_materials_clearcoat": {"clearcoatFactor": 0.5,
                                                "clearcoatTexture": {"index": 1}}}},
    {"name": "sign", "alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}},
     "pbrMetallicRoughness": {"baseColorTexture": {"index": 2}}},
    {"name": "gloss", "extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "specularGlossinessTexture": {"index": 1}}}}]


def write_banner() -> None:
    """A triangle in each of three materials, and a lamp."""
    arrays = Accessors()
    triangle = {"POSITION": arrays.add("VEC3", [[0, 0, 0], [2, 0, 0], [0, 4, -3]]),
                "NORMAL": arrays.add("VEC3", [[0, 0.6, 0.8]] * 3),
                "TANGENT": arrays.add("VEC4", [[1, 0, 0, -1]] * 3),
                "TEXCOORD_0": arrays.add("VEC2", [[0, 0], [1, 0], [0, 1]])}
    scene = {
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "banner", "mesh": 0},
                  {"name": "lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"primitives": [{"attributes": triangle, "material": at} for at in range(3)]}],
        "materials": MATERIALS,
        # Clamp, mirror, nearest, and nearest with the nearest mip.
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9984}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}],
        "images": [{"uri": f"{name}.png"} for name in ("cloth", "mask", "twin")],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 12}]}}}
    write_gltf("models/banner.gltf", scene, arrays)


def write_walker(metres: float, part: str) -> None:
    """In 2 s at 24 frames a second, the hips go so far along Z and turn by 90°.

    The hand swings once along X as a sine, and "flex" goes to 1 and back.
    """
    arrays = Accessors()
    ends = arrays.add("SCALAR", [[0], [2]])
    frames = arrays.add("SCALAR", [[at / 24] for at in range(49)])
    swing = [[math.sin(math.pi * at / 24), 0.5, 0] for at in range(49)]
    curves = [
        (0, "translation", ends, arrays.add("VEC3", [[0, 1, 0], [0, 1, metres]])),
        (0, "rotation", ends, arrays.add("VEC4", [about_y(0), about_y(90)])),
        (1, "translation", frames, arrays.add("VEC3", swing)),
        (1, "weights", arrays.add("SCALAR", [[0], [1], [2]]),
         arrays.add("SCALAR", [[0], [1], [0]]))]
    corners = arrays.add("VEC3", [[0, 0, 0], [1, 0, 0], [0, 1, 0]])
    scene = {
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "hips", "children": [1]}, {"name": "hand", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": corners},
                                    "targets": [{"POSITION": corners}]}],
                    "weights": [0], "extras": {"targetNames": ["flex"]}}],
        "animations": [{
            "name": "walk",
            "samplers": [{"input": times, "output": values} for _, _, times, values in curves],
            "channels": [{"sampler": at, "target": {"node": node, "path": path}}
                         for at, (node, path, _, _) in enumerate(curves)]}]}
    write_gltf("models/walker.gltf", scene, arrays, part)


def write_crowd() -> None:
    """130 nodes, which take two batches. Node N stands at X = N, and grows to twice its size."""
    arrays = Accessors()
    growth = {"input": arrays.add("SCALAR", [[0], [1]]),
              "output": arrays.add("VEC3", [[1, 1, 1], [2, 2, 2]])}
    numbers = range(130)
    scene = {
        "scenes": [{"nodes": list(numbers)}],
        "nodes": [{"name": f"n{at}", "translation": [at, 0, 0]} for at in numbers],
        "animations": [{"name": "grow", "samplers": [growth], "channels": [
            {"sampler": 0, "target": {"node": at, "path": "scale"}} for at in numbers]}]}
    write_gltf("models/crowd.gltf", scene, arrays)


if __name__ == "__main__":
    write_images()
    write_sounds()
    write_font()
    write_banner()
    write_walker(3, "project")
    write_walker(5, "update")
    write_crowd()
