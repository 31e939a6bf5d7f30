"""Models, rigs and animates the sample's hero, and exports it as FBX.

    blender --background --factory-startup --python sample-project/art/make_hero.py

Blender's Z is up, and the hero faces -Y. Lengths are in metres.
"""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Optional

import bpy
from io_scene_fbx import export_fbx_bin

FOLDER = Path(__file__).resolve().parent.parent / "assets/characters"
FRAMES = 24
SIDES = 8
SKIN, TUNIC, TROUSERS, BOOTS = range(4)

Point = tuple[float, float, float]
Pose = dict[str, float]


@dataclass
class Bone:
    name: str
    parent: Optional[str]
    head: Point
    tail: Point


@dataclass
class Ring:
    """A cross-section of a limb. Its bones share it evenly."""

    centre: Point
    radius: float
    bones: list[str]
    band: int


def skeleton() -> list[Bone]:
    bones = [
        Bone("hips", None, (0, 0, 0.9), (0, 0, 1.1)),
        Bone("chest", "hips", (0, 0, 1.1), (0, 0, 1.48)),
        Bone("head", "chest", (0, 0, 1.48), (0, 0, 1.8)),
    ]
    for side, x in (("left", 1), ("right", -1)):
        bones += [
            Bone(f"{side}_arm", "chest", (0.25 * x, 0, 1.42), (0.29 * x, 0, 1.14)),
            Bone(f"{side}_forearm", f"{side}_arm", (0.29 * x, 0, 1.14), (0.31 * x, 0, 0.82)),
            Bone(f"{side}_thigh", "hips", (0.1 * x, 0, 0.9), (0.11 * x, 0, 0.48)),
            Bone(f"{side}_shin", f"{side}_thigh", (0.11 * x, 0, 0.48), (0.11 * x, 0, 0)),
        ]
    return bones


def body() -> list[Ring]:
    return [
        Ring((0, 0, 0.82), 0.2, ["hips"], TUNIC),
        Ring((0, 0, 1.1), 0.16, ["hips", "chest"], TUNIC),
        Ring((0, 0, 1.42), 0.21, ["chest"], TUNIC),
        Ring((0, 0, 1.49), 0.06, ["chest", "head"], SKIN),
        Ring((0, 0, 1.58), 0.11, ["head"], SKIN),
        Ring((0, 0, 1.72), 0.12, ["head"], BOOTS),
        Ring((0, 0, 1.8), 0.06, ["head"], BOOTS),
    ]


def arm(side: str, x: int) -> list[Ring]:
    upper, lower = f"{side}_arm", f"{side}_forearm"
    return [
        Ring((0.31 * x, 0, 0.82), 0.04, [lower], SKIN),
        Ring((0.29 * x, 0, 1.14), 0.055, [upper, lower], TUNIC),
        Ring((0.24 * x, 0, 1.44), 0.065, [upper], TUNIC),
    ]


def leg(side: str, x: int) -> list[Ring]:
    upper, lower = f"{side}_thigh", f"{side}_shin"
    return [
        Ring((0.11 * x, -0.03, 0), 0.09, [lower], BOOTS),
        Ring((0.11 * x, 0, 0.12), 0.06, [lower], BOOTS),
        Ring((0.11 * x, 0, 0.3), 0.07, [lower], TROUSERS),
        Ring((0.11 * x, 0, 0.48), 0.07, [upper, lower], TROUSERS),
        Ring((0.1 * x, 0, 0.9), 0.09, [upper], TROUSERS),
    ]


def add_object(name: str, data: Any) -> Any:
    added = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(added)
    return added


def make_rig() -> Any:
    rig = add_object("rig", bpy.data.armatures.new("rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in skeleton():
        added = rig.data.edit_bones.new(bone.name)
        added.head, added.tail = bone.head, bone.tail
        added.parent = rig.data.edit_bones[bone.parent] if bone.parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def ring_points(ring: Ring) -> list[Point]:
    x, y, z = ring.centre
    angles = [2 * math.pi * step / SIDES for step in range(SIDES)]
    return [(x + ring.radius * math.cos(a), y + ring.radius * math.sin(a), z) for a in angles]


def tube_faces(first: int, ring_count: int) -> list[list[int]]:
    """The walls and both caps of a limb whose rings go from the bottom up."""
    last = first + (ring_count - 1) * SIDES
    faces = [list(reversed(range(first, first + SIDES))), list(range(last, last + SIDES))]
    for start in range(first, last, SIDES):
        for step in range(SIDES):
            left, right = start + step, start + (step + 1) % SIDES
            faces.append([left, right, right + SIDES, left + SIDES])
    return faces


def map_bands(mesh: Any, rings: list[Ring]) -> None:
    """Each face takes the colour of its lowest ring."""
    uvs = mesh.uv_layers.new().data
    for face in mesh.polygons:
        face.use_smooth = len(face.vertices) == 4
        lowest = min(face.vertices) // SIDES
        for loop, vertex in zip(face.loop_indices, face.vertices):
            down = rings[lowest].band + (0.25 if vertex // SIDES > lowest else 0.75)
            uvs[loop].uv = (0.1 + 0.1 * (vertex % SIDES), 1 - down / 4)


def make_material() -> Any:
    material = bpy.data.materials.new("hero")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    picture = nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.load(str(FOLDER / "hero.png"))
    base_color = nodes["Principled BSDF"].inputs["Base Color"]
    material.node_tree.links.new(picture.outputs["Color"], base_color)
    return material


def make_skin(rig: Any) -> None:
    rings: list[Ring] = []
    faces = []
    for limb in (body(), arm("left", 1), arm("right", -1), leg("left", 1), leg("right", -1)):
        faces += tube_faces(len(rings) * SIDES, len(limb))
        rings += limb
    mesh = bpy.data.meshes.new("hero")
    mesh.from_pydata([point for ring in rings for point in ring_points(ring)], [], faces)
    map_bands(mesh, rings)
    mesh.materials.append(make_material())

    hero = add_object("hero", mesh)
    hero.modifiers.new("skin", "ARMATURE").object = rig
    groups = {bone.name: hero.vertex_groups.new(name=bone.name) for bone in skeleton()}
    for index, ring in enumerate(rings):
        vertices = list(range(index * SIDES, (index + 1) * SIDES))
        for name in ring.bones:
            groups[name].add(vertices, 1 / len(ring.bones), "REPLACE")


def walk(phase: float) -> Pose:
    pose = {"chest": 0.06}
    for side, swing in (("left", phase), ("right", phase + math.pi)):
        pose[f"{side}_thigh"] = -0.5 * math.sin(swing)
        pose[f"{side}_shin"] = 0.4 + 0.4 * math.cos(swing)
        pose[f"{side}_arm"] = 0.45 * math.sin(swing)
        pose[f"{side}_forearm"] = -0.35
    return pose


def idle(phase: float) -> Pose:
    breath = math.sin(phase)
    return {"chest": 0.02 * breath, "head": -0.03 * breath}


def add_cycle(rig: Any, name: str, pose_at: Callable[[float], Pose]) -> None:
    """A pose gives each bone's swing, in radians about its own X."""
    track = rig.animation_data_create().nla_tracks.new()
    action = rig.animation_data.action = bpy.data.actions.new(name)
    for frame in range(FRAMES + 1):
        pose = pose_at(2 * math.pi * frame / FRAMES)
        for bone in rig.pose.bones:
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = (pose.get(bone.name, 0), 0, 0)
            bone.keyframe_insert("rotation_euler", frame=frame)
    track.strips.new(name, 0, action)
    rig.animation_data.action = None


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_current = 0
    rig = make_rig()
    make_skin(rig)
    add_cycle(rig, "walk", walk)
    add_cycle(rig, "idle", idle)
    # The exporter would also write the texture's whole path on this machine.
    export_fbx_bin._gen_vid_path = lambda image, scene: ("hero.png", "hero.png")
    bpy.ops.export_scene.fbx(
        filepath=str(FOLDER / "hero.fbx"), add_leaf_bones=False, bake_anim_use_all_actions=False
    )


if __name__ == "__main__":
    main()
