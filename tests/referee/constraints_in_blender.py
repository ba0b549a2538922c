"""Runs inside Blender: blender --background --python constraints_in_blender.py -- SOLVE_RIG

The same small rigs, drawn at random, must have the same bone axes and the same constrained pose in both programs.
Everything is written here with Y up, as the engine has it, and stood Z up for Blender.
"""

import dataclasses
import itertools
import math
import random
import subprocess
import sys
from collections.abc import Sequence

import bpy
import numpy
from mathutils import Matrix, Vector

# In any entry of a bone's matrix. Bones are about 1 long.
TOLERANCE = 1e-4
RIGS_OF_A_KIND = 96
STACKS = 240

KINDS = (
    "copy_location",
    "copy_rotation",
    "copy_scale",
    "copy_transforms",
    "limit_location",
    "limit_rotation",
    "limit_scale",
    "damped_track",
    "track_to",
    "child_of",
    "floor",
)
# What each limit's least and most are drawn from.
RANGES = {"limit_location": (-0.6, 0.6), "limit_rotation": (-70.0, 70.0), "limit_scale": (0.7, 1.4)}
Y_UP_TO_Z_UP = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))

Triple = tuple[float, ...]


@dataclasses.dataclass
class Bone:
    parent: int
    head: Triple
    tail: Triple
    roll: float
    move: Triple = (0, 0, 0)
    turn: Triple = (0, 0, 0)
    scale: Triple = (1, 1, 1)


@dataclasses.dataclass
class Rule:
    kind: str
    owner: int
    target: int
    influence: float
    space: str
    axes: tuple[int, ...]
    least: Triple
    most: Triple
    track: str
    up: str
    offset: float


draw = random.Random(1)


def triple(low: float, high: float) -> Triple:
    return tuple(draw.uniform(low, high) for _ in range(3))


def random_bone(parent: int, uneven: bool) -> Bone:
    head = triple(-1, 1)
    tail = tuple(Vector(head) + Vector(triple(-1, 1)).normalized())
    scale = triple(0.7, 1.4) if uneven else (draw.uniform(0.7, 1.4),) * 3
    return Bone(parent, head, tail, draw.uniform(-180, 180), triple(-0.5, 0.5), triple(-130, 130), scale)


def random_rule(kind: str, owner: int, target: int, partial: bool, local: bool) -> Rule:
    low, high = RANGES.get(kind, (0.0, 0.0))
    ends = [sorted(pair) for pair in zip(triple(low, high), triple(low, high))]
    track, up = draw.sample("xyz", 2)
    return Rule(
        kind=kind,
        owner=owner,
        target=target,
        influence=draw.uniform(0.1, 0.9) if partial else 1,
        space="local" if local else "world",
        axes=draw.choice([(1, 1, 1), tuple(draw.randrange(2) for _ in range(3))]),
        least=tuple(end[0] for end in ends),
        most=tuple(end[1] for end in ends),
        track=draw.choice(["", "-"]) + track,
        up=up,
        offset=draw.uniform(-0.5, 1),
    )


def random_rigs(stacks: Sequence[Sequence[str]]) -> tuple[list[Bone], list[Rule]]:
    """For each stack, an owner with a parent and a child, and a target for each rule. Uneven scales shear them."""
    bones: list[Bone] = []
    rules: list[Rule] = []
    for stack, (partial, local, uneven) in zip(stacks, itertools.cycle(itertools.product((False, True), repeat=3))):
        first = len(bones)
        bones += [random_bone(parent, uneven) for parent in (-1, first, first + 1, -1, first + 3, first + 3)]
        for at, kind in enumerate(stack):
            rules.append(random_rule(kind, first + 1, first + (4, 3, 5)[at], partial, local != (at == 1)))
        if len(stack) > 1:
            # The target is constrained too, so the order of solving counts.
            rules.append(random_rule("limit_rotation", first + 4, -1, partial, True))
    return bones, rules


def bones_of_every_direction() -> list[Bone]:
    """Along and between the axes, and close to the one direction in which the shortest turn is undefined."""
    tails: list[Triple] = [tail for tail in itertools.product((-1, 0, 1), repeat=3) if any(tail)]
    tails += [(0.01, 0.02, 1), (-0.1, 0.03, 1), (0.001, -0.002, 1), (1e-6, 1e-6, 1)]
    return [Bone(-1, (0, 0, 0), tail, roll) for tail in tails for roll in (0, 40, -135)]


def words_of(record: Bone | Rule) -> str:
    values = dataclasses.astuple(record)
    return " ".join(str(part) for value in values for part in (value if isinstance(value, tuple) else [value]))


def solved_by_weightroom(bones: list[Bone], rules: list[Rule]) -> list[list[float]]:
    text = "\n".join([str(len(bones)), *map(words_of, bones), str(len(rules)), *map(words_of, rules)])
    output = subprocess.run([sys.argv[-1]], input=text, text=True, check=True, stdout=subprocess.PIPE).stdout
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def set_limits(constraint: bpy.types.Constraint, rule: Rule) -> None:
    turns = rule.kind == "limit_rotation"
    for axis, used, least, most in zip("xyz", rule.axes, rule.least, rule.most):
        for switch in ["limit"] if turns else ["min", "max"]:
            setattr(constraint, f"use_{switch}_{axis}", bool(used))
        setattr(constraint, f"min_{axis}", math.radians(least) if turns else least)
        setattr(constraint, f"max_{axis}", math.radians(most) if turns else most)


def add_rule(rig: bpy.types.Object, rule: Rule) -> None:
    constraint = rig.pose.bones[str(rule.owner)].constraints.new(rule.kind.upper())
    constraint.influence = rule.influence
    if rule.kind in RANGES:
        constraint.owner_space = rule.space.upper()
        set_limits(constraint, rule)
        return
    constraint.target, constraint.subtarget = rig, str(rule.target)
    if rule.kind.startswith("copy"):
        constraint.owner_space = constraint.target_space = rule.space.upper()
    if rule.kind in ("copy_location", "copy_rotation", "copy_scale"):
        constraint.use_x, constraint.use_y, constraint.use_z = map(bool, rule.axes)
    if rule.kind in ("damped_track", "track_to"):
        constraint.track_axis = "TRACK_" + rule.track.upper().replace("-", "NEGATIVE_")
    if rule.kind == "track_to":
        # Blender's world has Z up. An object at the target, with its own Z along Y, lends it the engine's up.
        marker = bpy.data.objects.new("up", None)
        bpy.context.collection.objects.link(marker)
        marker.rotation_euler = (-math.pi / 2, 0, 0)
        follow = marker.constraints.new("COPY_LOCATION")
        follow.target, follow.subtarget = rig, str(rule.target)
        constraint.target, constraint.subtarget = marker, ""
        constraint.up_axis, constraint.use_target_z = "UP_" + rule.up.upper(), True
    if rule.kind == "child_of":
        # As after "Set Inverse" at rest.
        constraint.set_inverse_pending = False
        constraint.inverse_matrix = rig.data.bones[str(rule.target)].matrix_local.inverted()
    if rule.kind == "floor":
        constraint.floor_location, constraint.offset = "FLOOR_Y", rule.offset


def rig_in_blender(bones: list[Bone]) -> bpy.types.Object:
    """The bones stand Z up, so that a roll is Blender's. Their object lies back, so that the world is the engine's."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.armatures])
    rig = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    rig.matrix_world = Y_UP_TO_Z_UP.inverted()
    bpy.ops.object.mode_set(mode="EDIT")
    for index, bone in enumerate(bones):
        edited = rig.data.edit_bones.new(str(index))
        edited.head, edited.tail = Y_UP_TO_Z_UP @ Vector(bone.head), Y_UP_TO_Z_UP @ Vector(bone.tail)
        edited.roll, edited.parent = math.radians(bone.roll), rig.data.edit_bones.get(str(bone.parent))
    bpy.ops.object.mode_set(mode="OBJECT")
    for index, bone in enumerate(bones):
        posed = rig.pose.bones[str(index)]
        posed.location = (rig.matrix_world @ posed.bone.matrix_local).to_3x3().inverted() @ Vector(bone.move)
        posed.rotation_mode, posed.rotation_euler = "XYZ", [math.radians(degrees) for degrees in bone.turn]
        posed.scale = bone.scale
    return rig


def frames_in_blender(rig: bpy.types.Object) -> list[list[float]]:
    bpy.context.view_layer.update()
    bones = [rig.pose.bones[str(index)] for index in range(len(rig.pose.bones))]
    matrices = [rig.matrix_world @ matrix for bone in bones for matrix in (bone.bone.matrix_local, bone.matrix)]
    return [[matrix[row][column] for column in range(4) for row in range(3)] for matrix in matrices]


def judge(label: str, bones: list[Bone], rules: list[Rule]) -> bool:
    rig = rig_in_blender(bones)
    free = numpy.array(frames_in_blender(rig))
    for rule in rules:
        add_rule(rig, rule)
    theirs = numpy.array(frames_in_blender(rig))
    misses = numpy.abs(numpy.array(solved_by_weightroom(bones, rules)) - theirs).max(axis=1)
    # Agreeing means nothing unless the constraints do something.
    owners = {rule.owner for rule in rules}
    moved = sum(numpy.abs(theirs - free)[2 * owner + 1].max() > 100 * TOLERANCE for owner in owners)
    passed = bool(misses.max() <= TOLERANCE and 3 * moved >= len(owners))
    print(f"{'ok  ' if passed else 'FAIL'} {label:<16} {misses.max():.1e}  ({moved} of {len(owners)} owners moved)")
    for rule in rules:
        if misses[2 * rule.owner + 1] > TOLERANCE:
            print(f"     {misses[2 * rule.owner + 1]:.1e} {rule}")
    return passed


def main() -> None:
    print(f"The largest difference from Blender {bpy.app.version_string} in any bone's matrix")
    cases: dict[str, tuple[list[Bone], list[Rule]]] = {"rolls": (bones_of_every_direction(), [])}
    cases |= {kind: random_rigs([[kind]] * RIGS_OF_A_KIND) for kind in KINDS}
    cases["stacks of three"] = random_rigs([draw.sample(KINDS, 3) for _ in range(STACKS)])
    failed = [label for label, case in cases.items() if not judge(label, *case)]
    if failed:
        raise AssertionError(f"Blender disagrees on {', '.join(failed)}")


main()
