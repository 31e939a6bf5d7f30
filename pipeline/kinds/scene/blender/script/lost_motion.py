"""Reports the keyframes and drivers whose effect no clip can hold."""
from __future__ import annotations

from typing import Any, Iterator

import bpy

from actions import TRANSFORM, Role, assigned_roles, drivers_of, reads_frame
from channels import LENS_PATHS
from dependencies import Dependencies
from nodes import Hierarchy
from output import Output

# Keys on these reach a clip, by way of what they move.
CARRIED_PATHS = ("pose.bones[", "constraints[", "key_blocks[", "rigid_body", "eval_time", "[",
                 "rotation_mode", "hide_viewport", "hide_select", "bones[", "hide_render",
                 "energy", *LENS_PATHS)


def is_carried(curve: Any) -> bool:
    return bool(TRANSFORM.match(curve.data_path) or curve.data_path.startswith(CARRIED_PATHS))


def looks_and_node_trees(hierarchy: Hierarchy,
                         dependencies: Dependencies) -> Iterator[tuple[Any, str]]:
    """Yields the materials, textures and node trees in use, each with the name that artists see."""
    drawn = [it.obj for it in hierarchy.placements if it.renders]
    kinds = (bpy.types.Material, bpy.types.Texture, bpy.types.NodeTree)
    for block in dependencies.used_by(drawn, lambda *_: True):
        if isinstance(block, kinds):
            yield block, block.name
            if getattr(block, "node_tree", None):
                yield block.node_tree, block.name


class Changes:
    """What the clips change."""

    def __init__(self, roles: list[Role], dependencies: Dependencies) -> None:
        self.keyed: dict[Any, set[str]] = {}
        for role in roles:
            self.keyed.setdefault(role.block, set()).update(it.data_path for it in role.curves())
        self.moving = dependencies.affected_by(self.keyed)

    def reach(self, driver: Any) -> bool:
        return reads_frame(driver) or any(self.reach_target(variable.type, target)
                                          for variable in driver.variables
                                          for target in variable.targets)

    def reach_target(self, kind: str, target: Any) -> bool:
        if kind != "SINGLE_PROP":
            return target.id in self.moving
        return bool(target.data_path.startswith(tuple(self.keyed.get(target.id, ()))))


def report_lost_motion(blocks: list[Any], roles: list[Role], hierarchy: Hierarchy,
                       dependencies: Dependencies, output: Output) -> None:
    changes = Changes(roles, dependencies)
    owners = [(block, block.name) for block in blocks]
    for block, name in (*owners, *looks_and_node_trees(hierarchy, dependencies)):
        keyed = [curve for role in assigned_roles(block) for curve in role.curves()]
        driven = [curve for curve in drivers_of(block) if changes.reach(curve.driver)]
        for kind, curves in (("the keyframes of", keyed), ("the driver of", driven)):
            output.omit_each(kind, [it.data_path for it in curves if not is_carried(it)],
                             f'a clip cannot hold that, so "{name}" keeps its saved value')
