"""Plays each action, and records where its keyframes, constraints and drivers put everything."""
from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import bpy

from actions import (KeyedValue, Playback, Role, assigned_roles, curves_of, drivers_of,
                     keyed_values, likely_roles, reads_frame)
from channels import Channel
from dependencies import Dependencies, closure
from lost_motion import report_lost_motion
from nodes import Hierarchy, Placement, needed_by
from opening import animatable_blocks
from output import Output, PastLimit, Record
from recording import Recording, frames_to_sample, record_together
from render_state import may_move

LONGEST_CLIP_SECONDS = 3600


def placement_may_move(placement: Placement | None) -> bool:
    return bool(placement and (may_move(placement.obj) or placement_may_move(placement.instancer)))


def placed_under(placement: Placement) -> list[Placement]:
    """Returns the parent, the armatures and the instancer, to which a node's motion is relative."""
    needed = [placement.peers[other] for other in needed_by(placement.obj)]
    return [*needed, placement.instancer] if placement.instancer else needed


@dataclass
class Batch:
    """Actions that affect nothing in common. Played at once, each gives what it would alone."""
    affected: set[Any] = field(default_factory=set)
    recordings: list[Recording] = field(default_factory=list)


class Sampler:
    def __init__(self, scene: Any, hierarchy: Hierarchy, channels: list[Channel],
                 dependencies: Dependencies, output: Output) -> None:
        self.scene, self.hierarchy, self.channels = scene, hierarchy, channels
        self.dependencies, self.output = dependencies, output
        self.frame_rate = scene.render.fps / scene.render.fps_base
        self.members: dict[Placement | None, list[Placement]] = {}
        for placement in hierarchy.placements:
            self.members.setdefault(placement.instancer, []).append(placement)

    def is_too_long(self, start: float, end: float) -> bool:
        return bool(end - start > LONGEST_CLIP_SECONDS * self.frame_rate)

    def sample_timeline(self) -> list[Record]:
        start, end = self.scene.frame_start, self.scene.frame_end
        if self.is_too_long(start, end):
            self.output.omit("the timeline lasts over an hour, so it gives no clip; shorten the "
                             "scene's frame range")
            return []
        movers = [it for it in self.hierarchy.placements if placement_may_move(it)]
        recording = Recording("take", frames_to_sample(start, end, []), [], movers,
                              dict(enumerate(self.channels)))
        record_together(self.scene, [recording])
        return [recording.describe(self.frame_rate, self.output)]

    def sample_actions(self, roles: list[Role]) -> list[Record]:
        by_action: dict[Any, list[Role]] = {}
        for role in sorted(roles, key=lambda it: str(it.action.name_full)):
            by_action.setdefault(role.action, []).append(role)
        batches: list[Batch] = []
        recordings = [self.plan(own, batches) for own in by_action.values()]
        values = keyed_values(roles)
        for batch in batches:
            self.play(batch, values)
        return [it.describe(self.frame_rate, self.output) for it in recordings]

    def plan(self, roles: list[Role], batches: list[Batch]) -> Recording:
        """Adds an action's empty recording to the first batch that can take it."""
        action = roles[0].action
        start, end = action.frame_range
        if self.is_too_long(start, end):
            raise PastLimit(f'"{action.name}" lasts over an hour, which is the limit; shorten it')
        affected = self.dependencies.affected_by(role.block for role in roles)
        moved = closure((it for obj in affected for it in self.hierarchy.by_object.get(obj, [])),
                        lambda it: self.members.get(it, []))
        movers = sorted(filter(placement_may_move, closure(moved, placed_under)),
                        key=attrgetter("node"))
        channels = {index: it for index, it in enumerate(self.channels) if it.block in affected}
        recording = Recording(action.name, frames_to_sample(start, end, roles), roles, movers,
                              channels)
        affected.update(it.obj for it in moved)
        batch = next((it for it in batches if it.affected.isdisjoint(affected)), None)
        if batch is None:
            batch = Batch()
            batches.append(batch)
        batch.affected |= affected
        batch.recordings.append(recording)
        return recording

    def play(self, batch: Batch, values: dict[Any, list[KeyedValue]]) -> None:
        """Records a batch. Its blocks start from rest, and all others stay as they were saved."""
        roles = [role for recording in batch.recordings for role in recording.roles]
        own_values = [value for role in roles for value in values[role.block]]
        for value in own_values:
            value.write(value.rest)
        for role in roles:
            role.assign()
        record_together(self.scene, batch.recordings)
        for role in roles:
            role.block.animation_data.action = None
        for value in own_values:
            value.write(value.saved)


def find_roles(blocks: list[Any], output: Output) -> list[Role]:
    """Returns the roles of the actions that the blocks play, and of those that nothing plays."""
    roles = [role for block in blocks for role in assigned_roles(block)]
    in_use = {role.action for block in animatable_blocks() for role in assigned_roles(block)}
    strays = []
    for action in bpy.data.actions:
        if action not in in_use and curves_of(action) and not action.asset_data:
            found = [role for slot in getattr(action, "slots", [None])
                     for role in likely_roles(action, slot, blocks)]
            roles += found
            strays += [] if found else [action.name]
    output.omit_each("the action", strays, "nothing tells which object it is for, so it is left "
                     "out; stash it on that object in the Action Editor, or delete it")
    return [role for role in dict.fromkeys(roles) if role.curves()]


def is_more_than_one_action(scene: Any, blocks: list[Any]) -> bool:
    """Returns whether the timeline may show something that no single action does."""
    animations = [block.animation_data for block in blocks if block.animation_data]
    has_sequence = any(len(track.strips) > 1 for data in animations if data.use_nla
                       for track in data.nla_tracks if not track.mute)
    goes_by_frame = any(reads_frame(curve.driver) for it in blocks for curve in drivers_of(it))
    actions = {data.action for data in animations if data.action and curves_of(data.action)}
    return has_sequence or goes_by_frame or len(actions) > 1 or bool(scene.rigidbody_world)


def skip_needless_modifiers(hierarchy: Hierarchy) -> None:
    """A mesh affects a clip only as a constraint's target, or as a parent."""
    holders = [bone for obj in bpy.data.objects if obj.pose for bone in obj.pose.bones]
    holders += bpy.data.objects
    needed = {getattr(it, "target", None) for holder in holders for it in holder.constraints}
    needed |= {obj.parent for obj in bpy.data.objects if obj.parent_type.startswith("VERTEX")}
    for obj in bpy.data.objects:
        is_needed = obj in needed or obj.rigid_body or obj.type != "MESH"
        for modifier in obj.modifiers:
            modifier.show_viewport = bool(is_needed) and (
                modifier.show_viewport or (modifier.type == "ARMATURE" and modifier.show_render))
        if obj.pose and obj in hierarchy.by_object:
            obj.data.pose_position = "POSE"


def sample_clips(scene: Any, hierarchy: Hierarchy, channels: list[Channel],
                 output: Output) -> list[Record]:
    objects = list(hierarchy.by_object)
    parts = [part for obj in objects for part in (obj.data, getattr(obj.data, "shape_keys", None))]
    blocks = list(dict.fromkeys(it for it in (*objects, *parts) if hasattr(it, "animation_data")))
    playbacks = [Playback.of(block) for block in blocks if block.animation_data]
    roles = find_roles(blocks, output)
    dependencies = Dependencies()
    report_lost_motion(blocks, roles, hierarchy, dependencies, output)
    has_timeline = is_more_than_one_action(scene, blocks)
    for role in roles:
        role.block.animation_data_create()
    skip_needless_modifiers(hierarchy)
    sampler = Sampler(scene, hierarchy, channels, dependencies, output)
    saved_frame = scene.frame_current
    timeline = sampler.sample_timeline() if has_timeline else []

    scene.frame_set(saved_frame)
    if scene.rigidbody_world:
        scene.rigidbody_world.enabled = False
    for playback in playbacks:
        playback.stop()
    return sampler.sample_actions(roles) + timeline
