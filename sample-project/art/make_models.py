"""Models the valley's plants and props, flat-shaded, and exports each as FBX.

    blender --background --factory-startup --python sample-project/art/make_models.py

Blender's Z is up, and doors face -Y. Lengths are in meters.
"""

import math
import random
import sys
from pathlib import Path
from typing import Any, Optional, Sequence

import bmesh
import bpy
from mathutils import Vector

sys.path.insert(0, str(Path(__file__).resolve().parent))
from palette import (BARK, BLUE, CREAM, GOLD, GRASS, HIDE, INK, IRON, LEAF, PINE,  # noqa: E402
                     RED, STONE, WOOD, Color, darker, lighter, mix, output)

BASE = -0.3

Point = tuple[float, float, float]


class Model:
    """Colored faces, gathered for one mesh."""

    def __init__(self, seed: str) -> None:
        self.chance = random.Random(seed)
        self.faces: list[tuple[list[Any], Color]] = []

    def face(self, points: Sequence[Any], color: Color) -> None:
        """A polygon, counter-clockwise from its front."""
        self.faces.append(([Vector(point) for point in points], color))

    def hull(self, points: Sequence[Any], color: Color, top: Optional[Color] = None) -> None:
        """The convex solid around some points, with another color where it faces up."""
        solid = bmesh.new()
        bmesh.ops.convex_hull(solid, input=[solid.verts.new(point) for point in points])
        bmesh.ops.recalc_face_normals(solid, faces=solid.faces)
        solid.normal_update()
        for face in solid.faces:
            self.face([vertex.co for vertex in face.verts],
                      top if top and face.normal.z > 0.72 else color)
        solid.free()

    def lump(self, center: Point, radii: Point, count: int) -> list[Any]:
        """Points spread unevenly over an ellipsoid, none of them below the base."""
        points = []
        turn = self.chance.uniform(0, math.tau)
        for index in range(count):
            z = 1 - (2 * index + 1) / count
            angle = turn + 2.39996 * index + self.chance.uniform(-0.15, 0.15)
            reach = math.sqrt(1 - z * z) * self.chance.uniform(0.93, 1.05)
            unit = Vector((reach * math.cos(angle), reach * math.sin(angle), z))
            point = Vector(center) + unit * Vector(radii)
            point.z = max(point.z, BASE)
            points.append(point)
        return points

    def beam(self, start: Point, end: Point, width: float, color: Color, taper: float = 1) -> None:
        """A square timber."""
        turn = (Vector(end) - Vector(start)).to_track_quat("Z", "Y")
        self.hull([Vector(place) + turn @ Vector((x, y, 0)) * side / 2
                   for place, side in ((start, width), (end, width * taper))
                   for x in (-1, 1) for y in (-1, 1)], color)

    def band(self, lower: list[Any], upper: list[Any], colors: Sequence[Color]) -> None:
        """The wall between two rings, in stripes."""
        for index in range(len(lower)):
            after = (index + 1) % len(lower)
            corners = [lower[index], lower[after], upper[after], upper[index]]
            closed = (upper[after] - upper[index]).length < 1e-6
            self.face(corners[:3] if closed else corners, colors[index % len(colors)])

    def lathe(self, profile: Sequence[tuple[float, float]], sides: int, *colors: Color) -> None:
        """Walls through rings, each given as a radius and a height."""
        rings = [ring(radius, z, sides) for radius, z in profile]
        for lower, upper in zip(rings, rings[1:]):
            self.band(lower, upper, colors)

    def sheet(self, points: Sequence[Point], color: Color) -> None:
        """Cloth that is seen from both sides, given as it is seen from -Y."""
        self.face(points, color)
        self.face([(x, y + 0.02, z) for x, y, z in reversed(points)], color)


def ring(radius: float, z: float, sides: int, turn: float = 0) -> list[Any]:
    """A level polygon. Unless it is turned, its first side faces -Y."""
    angles = [math.tau * (step - 0.5) / sides + turn for step in range(sides)]
    return [Vector((radius * math.sin(a), -radius * math.cos(a), z)) for a in angles]


def pine(model: Model) -> None:
    """Tiers of drooping boughs, paler toward the top."""
    model.lathe([(0.34, BASE), (0.2, 0.4), (0.16, 1.5)], 6, BARK)
    tiers = [(1.55, 1.0, 2.9), (1.28, 1.85, 3.6), (0.98, 2.7, 4.3), (0.66, 3.6, 5.0)]
    for index, (radius, bottom, top) in enumerate(tiers):
        color = mix(PINE, LEAF, 0.16 * index)
        rim = ring(radius, bottom, 14, index)
        for step, point in enumerate(rim):
            point.xy *= (0.82 if step % 2 else 1) * model.chance.uniform(0.94, 1.06)
            point.z += 0.14 if step % 2 else -0.06
        model.band(rim, ring(0, top, 14), [color])
        model.band(rim[::-1], ring(0, bottom + 0.3, 14), [darker(PINE, 0.2)])


def oak(model: Model) -> None:
    """A forked trunk under clumps of golden leaves, which stand out from the grass."""
    crown = mix(LEAF, GOLD, 0.78)
    model.lathe([(0.58, BASE), (0.32, 0.3), (0.24, 1.2), (0.28, 2.4)], 7, BARK)
    model.hull(model.lump((0, 0, 3.36), (1.4, 1.4, 1.17), 44), crown)
    clumps = [(1.1, -0.35, 2.6, 0.98), (-1.1, -0.45, 2.75, 0.95), (0.35, 1.1, 2.7, 1),
              (-0.1, -1.1, 2.4, 0.76), (-0.85, 0.7, 2.45, 0.8)]
    for index, (x, y, z, radius) in enumerate(clumps):
        model.beam((0, 0, 1.1), (x, y, z - 0.2), 0.24, BARK, 0.6)
        model.hull(model.lump((x, y, z), (radius, radius, 0.8 * radius), 28),
                   mix(crown, RED, 0.1 + index % 2 * 0.1))


def bush(model: Model) -> None:
    """Three clumps with berries."""
    clumps = [(0, 0.05, 0.3, 0.62), (0.5, -0.15, 0.12, 0.46), (-0.48, -0.12, 0.1, 0.44)]
    for index, (x, y, z, radius) in enumerate(clumps):
        points = model.lump((x, y, z), (radius, radius, radius), 26)
        model.hull(points, mix(LEAF, PINE, 0.35) if index else LEAF)
        for point in points[2:10:3]:
            model.hull(model.lump(point, (0.06, 0.06, 0.06), 8), RED)


def rock(model: Model) -> None:
    """A boulder and two chips."""
    model.hull(model.lump((0, 0, 0.36), (0.85, 0.7, 0.89), 19), STONE, lighter(STONE, 0.12))
    model.hull(model.lump((0.72, -0.35, 0.08), (0.45, 0.4, 0.45), 13), darker(STONE, 0.08))
    model.hull(model.lump((-0.6, -0.55, 0), (0.28, 0.28, 0.3), 11), STONE)


def tent(model: Model) -> None:
    """A striped pavilion with a pennant."""
    model.lathe([(1.42, BASE), (1.22, 1.15)], 12, CREAM)
    model.lathe([(1.4, 1.15), (0.62, 1.6), (0, 2.2)], 12, BLUE, CREAM)
    model.lathe([(1.2, 1.1), (1.4, 1.15)], 12, BLUE)
    eave = ring(1.4, 1.15, 12)
    for index, (left, right) in enumerate(zip(eave, eave[1:] + eave[:1])):
        drops = [left.lerp(right, part) - Vector((0, 0, 0.2)) for part in (0.25, 0.75)]
        model.face([left, *drops, right], (BLUE, CREAM)[index % 2])
    model.face([(-0.5, -1.4, BASE), (0.5, -1.4, BASE), (0, -1.21, 1.1)], INK)
    for x in (-1, 1):
        model.hull([(0, -1.22, 1.1), (0.45 * x, -1.44, BASE), (0.72 * x, -1.28, BASE),
                    (0.55 * x, -1.42, 0.3), (0.3 * x, -1.18, 1.1)], BLUE)
    for top, peg in zip(ring(1.35, 1.14, 4), ring(2.1, 0, 4)):
        model.beam(top, peg, 0.03, CREAM)
        model.beam((peg.x, peg.y, BASE), (peg.x, peg.y, 0.2), 0.08, BARK)
    model.beam((0, 0, 2), (0, 0, 2.5), 0.06, WOOD)
    model.sheet([(0, 0, 2.5), (0, 0, 2.22), (0.6, 0, 2.34)], GOLD)


def den(model: Model) -> None:
    """Hides over crossed poles, with tusks at the door and a banner beside it."""
    model.lathe([(1.6, BASE), (1.16, 0.6)], 7, HIDE, darker(HIDE, 0.12), mix(HIDE, WOOD, 0.6))
    model.lathe([(1.16, 0.6), (1.04, 0.82)], 7, RED)
    model.lathe([(1.04, 0.82), (0.66, 1.4)], 7, mix(HIDE, WOOD, 0.6), HIDE, lighter(HIDE, 0.15))
    model.lathe([(0.76, 1.32), (0, 2.15)], 7, BARK)
    for foot, tip in zip(ring(1.78, BASE, 7), ring(-0.22, 2.48, 7)):
        model.beam(foot, tip, 0.1, BARK, 0.7)
    model.face([(-0.55, -1.48, BASE), (0.55, -1.48, BASE), (0.3, -1.08, 0.6), (-0.3, -1.08, 0.6)],
               INK)
    model.face([(-0.3, -1.08, 0.6), (0.3, -1.08, 0.6), (0, -0.79, 1.15)], INK)
    for x in (-1, 1):
        model.beam((0.72 * x, -1.55, BASE), (0.84 * x, -1.68, 0.5), 0.17, CREAM, 0.8)
        model.beam((0.85 * x, -1.68, 0.46), (0.56 * x, -1.7, 1.05), 0.135, CREAM, 0.1)
    model.beam((1.6, -0.6, BASE), (1.6, -0.6, 2.5), 0.09, BARK)
    model.beam((1.15, -0.66, 2.3), (2.05, -0.66, 2.3), 0.07, BARK)
    banner = [(1.24, 2.3), (1.24, 1), (1.6, 1.28), (1.96, 1), (1.96, 2.3)]
    model.sheet([(x, -0.72, z) for x, z in banner], RED)
    for fang in (1.42, 1.6, 1.78):
        corners = [(fang - 0.07, 2.05), (fang, 1.52), (fang + 0.07, 2.05)]
        model.face([(x, -0.735, z) for x, z in corners], CREAM)


def mound(model: Model) -> None:
    """Boulders under turf, cut back from the doorway."""
    boulders = [((0, 3.3, 1.6), (3.2, 3, 3.5), 46), ((-2.75, 2.3, 0.8), (1.8, 2.1, 2.6), 28),
                ((2.7, 2.4, 0.9), (1.8, 2.2, 2.8), 28), ((0.1, 1.4, 3), (2, 1.4, 1.1), 22),
                ((-2, 0.9, 0.8), (0.95, 1, 2), 18), ((2.05, 0.9, 0.6), (0.95, 1, 1.9), 18),
                ((-3.5, 0.7, 0.1), (1, 0.9, 1.1), 15), ((3.5, 0.7, 0), (1, 0.9, 0.9), 15),
                ((-1.9, 4.8, 0.4), (2, 1.8, 2.2), 20), ((2, 4.8, 0.3), (2, 1.8, 2), 20)]
    turf = mix(GRASS, PINE, 0.2)
    for index, (center, radii, count) in enumerate(boulders):
        points = model.lump(center, radii, count)
        for point in points:
            point.y = max(point.y, 0.4 if abs(center[0]) < 1 else 0.05)
        model.hull(points, darker(STONE, index % 3 * 0.06), turf if index < 4 else None)


def gate(model: Model) -> None:
    """The mouth of the mine, with its frame, lanterns and the end of its rails."""
    mound(model)
    model.hull([(x, y, z) for x in (-1.15, 1.15) for y in (0.2, 1.5) for z in (BASE, 2.6)], INK)
    model.beam((-1.75, 0.1, 2.62), (1.75, 0.1, 2.62), 0.44, WOOD)
    for index in range(6):
        x = (index - 2.5) * 0.48
        model.hull([(x + a, y, z + b) for a in (-0.22, 0.22) for b in (0, 0.08)
                    for y, z in ((-0.3 - index % 2 * 0.1, 2.82), (0.4, 3))], mix(WOOD, BARK, 0.5))
    for x in (-1, 1):
        model.beam((1.2 * x, 0.1, BASE), (1.2 * x, 0.1, 2.45), 0.4, WOOD)
        model.beam((1.1 * x, 0.08, 1.8), (0.5 * x, 0.08, 2.5), 0.2, BARK)
        model.beam((1.2 * x, 0.1, 0.4), (1.2 * x, 0.1, 0.54), 0.44, IRON)
        model.beam((1.62 * x, -0.2, 2.55), (1.62 * x, -0.2, 2.1), 0.04, IRON)
        model.beam((1.62 * x, -0.2, 2.04), (1.62 * x, -0.2, 2.18), 0.32, IRON, 0.2)
        model.beam((1.62 * x, -0.2, 1.74), (1.62 * x, -0.2, 2.04), 0.18, GOLD, 1.4)
        model.beam((0.42 * x, 0.3, 0.1), (0.42 * x, -1.4, 0.1), 0.08, IRON)
    for y in (-0.1, -0.6, -1.1):
        model.hull([(x, y + a, z) for x in (-0.68, 0.68) for a in (-0.1, 0.1)
                    for z in (BASE, 0.06)], BARK)


def make_material(color: Color) -> Any:
    """Blender's colors, and so the file's, are linear."""
    material = bpy.data.materials.new("paint_" + bytes(color).hex())
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in color]
    material.diffuse_color = (*linear, 1)
    material.roughness = 1
    return material


def export(model: Model, path: Path) -> None:
    """Writes a model as one mesh, with a material for each color."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    colors = sorted({color for _, color in model.faces})
    solid = bmesh.new()
    for points, color in model.faces:
        face = solid.faces.new([solid.verts.new(point) for point in points])
        face.material_index = colors.index(color)
    solid.normal_update()
    bmesh.ops.triangulate(solid, faces=solid.faces)
    mesh = bpy.data.meshes.new(path.stem)
    solid.to_mesh(mesh)
    for color in colors:
        mesh.materials.append(make_material(color))
    bpy.context.collection.objects.link(bpy.data.objects.new(path.stem, mesh))
    # Baking leaves the vertices Y up and in meters, under a node that does not move them.
    bpy.ops.export_scene.fbx(filepath=str(path), bake_anim=False, bake_space_transform=True,
                             apply_scale_options="FBX_SCALE_ALL")


def main() -> None:
    """Writes every model."""
    for folder, builders in (("plants", (pine, oak, bush)), ("props", (rock, tent, den, gate))):
        for build in builders:
            model = Model(build.__name__)
            build(model)
            export(model, output(f"{folder}/{build.__name__}.fbx"))


if __name__ == "__main__":
    main()
