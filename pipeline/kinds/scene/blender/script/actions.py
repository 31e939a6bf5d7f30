"""Finds what each action animates, and plays one at a time."""
from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

TRANSFORM = re.compile(r"(delta_)?(location|scale|rotation_(euler|quaternion|axis_angle))$")


def curves_of(action: Any, slot: Any = None) -> list[Any]:
    """Returns the curves of one slot, or else of all. Slots came with Blender 4.4."""
    if not hasattr(action, "slots"):
        return list(action.fcurves)
    return [curve for layer in action.layers for strip in layer.strips for bag in strip.channelbags
            if slot is None or bag.slot_handle == slot.handle for curve in bag.fcurves]


def custom_name(path: str) -> str:
    """Returns the name of the custom property whose path is such as ["speed"]."""
    return re.sub(r"\\(.)", r"\1", path[2:-2])


def resolves(block: Any, path: str) -> bool:
    try:
        block.path_resolve(path)
    except ValueError:
        return False
    return True


@dataclass(frozen=True)
class Role:
    """An action, or one of its slots, on one data-block."""
    block: Any
    action: Any
    slot: Any

    def curves(self) -> list[Any]:
        return [curve for curve in curves_of(self.action, self.slot)
                if not curve.mute and resolves(self.block, curve.data_path)]

    def assign(self) -> None:
        data = self.block.animation_data_create()
        data.action = self.action
        if self.slot:
            data.action_slot = self.slot


@dataclass
class Playback:
    """What a data-block plays on the timeline."""
    active: Role
    uses_nla: bool

    @staticmethod
    def of(block: Any) -> Playback:
        data = block.animation_data
        data.use_tweak_mode = False
        return Playback(Role(block, data.action, getattr(data, "action_slot", None)), data.use_nla)

    def stop(self) -> None:
        data = self.active.block.animation_data
        data.action, data.use_nla = None, False

    def resume(self) -> None:
        self.active.assign()
        self.active.block.animation_data.use_nla = self.uses_nla


def strips_within(strips: Any) -> list[Any]:
    return [inner for strip in strips for inner in (strip, *strips_within(strip.strips))]


def assigned_roles(block: Any) -> list[Role]:
    data = block.animation_data
    if not data:
        return []
    strips = [strip for track in data.nla_tracks for strip in strips_within(track.strips)]
    return [Role(block, user.action, getattr(user, "action_slot", None))
            for user in (data, *strips) if user.action]


def drivers_of(block: Any) -> list[Any]:
    """Returns the curves of the drivers that are not muted."""
    drivers = block.animation_data.drivers if block.animation_data else []
    return [curve for curve in drivers if not curve.mute]


def reads_frame(driver: Any) -> bool:
    paths = [target.data_path for variable in driver.variables for target in variable.targets]
    is_in_expression = driver.type == "SCRIPTED" and re.search(r"\bframe\b", driver.expression)
    return bool(is_in_expression) or any(path.startswith("frame_current") for path in paths)


def animated_paths(block: Any) -> set[str]:
    if not block or not block.animation_data:
        return set()
    curves = [curve for role in assigned_roles(block) for curve in role.curves()]
    return {it.data_path for it in (*curves, *drivers_of(block))}


def likely_roles(action: Any, slot: Any, blocks: list[Any]) -> list[Role]:
    """An action that nothing plays goes to the blocks that have most of what it names."""
    paths = {curve.data_path for curve in curves_of(action, slot)}
    named = {path for path in paths if "[" in path}

    def fit(block: Any) -> tuple[int, bool, bool]:
        is_named = block.name == slot.name_display if slot else action.name.startswith(block.name)
        return (sum(resolves(block, path) for path in named or paths), is_named,
                bool(block.animation_data))

    fits = {block: fit(block) for block in blocks}
    best = max(fits.values(), default=(0, False, False))
    chosen = [block for block in blocks if fits[block] == best]
    # Any object has a location, so such an action needs a clear owner.
    is_clear = best[0] > 0 and (named or len(chosen) == 1)
    return [Role(block, action, slot) for block in chosen] if is_clear else []


class KeyedValue:
    """One number that an action sets, as it was saved and as it is at rest."""

    def __init__(self, block: Any, curve: Any) -> None:
        path = curve.data_path
        self.index = curve.array_index
        self.is_custom = path.endswith('"]')
        cut = path.rfind('["') if self.is_custom else max(path.rfind("."), 0)
        self.owner = block.path_resolve(path[:cut]) if cut else block
        self.name = path[cut:].lstrip(".")
        value = block.path_resolve(path)
        self.is_array = hasattr(value, "__len__") and not isinstance(value, (str, set))
        self.saved = self.rest = value[self.index] if self.is_array else value
        if path.startswith("pose.bones") and TRANSFORM.match(self.name):
            self.rest = self.owner.bl_rna.properties[self.name].default_array[self.index]
        elif path.startswith("key_blocks") and self.name == "value":
            self.rest = 0

    def write(self, value: Any) -> None:
        if self.is_array:
            self.owner.path_resolve(self.name)[self.index] = value
        elif self.is_custom:
            self.owner[custom_name(self.name)] = value
        else:
            setattr(self.owner, self.name, value)


def keyed_values(roles: list[Role]) -> dict[Any, list[KeyedValue]]:
    """Returns the values that the roles set, by block. It skips any that cannot be written."""
    curves = {(role.block, curve.data_path, curve.array_index): curve
              for role in roles for curve in role.curves()}
    values: dict[Any, list[KeyedValue]] = {role.block: [] for role in roles}
    for (block, _, _), curve in curves.items():
        try:
            value = KeyedValue(block, curve)
            value.write(value.saved)
        except (AttributeError, IndexError, TypeError, ValueError):
            continue
        values[block].append(value)
    return values
