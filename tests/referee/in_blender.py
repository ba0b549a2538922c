"""Runs inside Blender: blender --background --python in_blender.py -- RERIG WEIGHTROOM

An FBX file must pose as Blender's importer has it, and an export must open in Blender with its clips.
"""

import contextlib
import io
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix, Vector, kdtree

# Of the diagonal of the skin's bounding box.
TOLERANCE = 1e-4
CLIPS_POSED = 3

# The glTF add-on of Blender 3.4 uses a name that NumPy 1.24 lacks.
numpy.__dict__.setdefault("bool", bool)

# Gives the action that a clip has for an object or its shape keys, if any.
ActionFinder = Callable[[bpy.types.ID, str], bpy.types.Action]


def weightroom(*arguments: object) -> None:
    subprocess.run([sys.argv[-1], *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def empty_scene() -> None:
    data = bpy.data
    data.batch_remove([*data.objects, *data.meshes, *data.armatures, *data.actions, *data.materials, *data.images])


def make_armature(joints: int) -> bpy.types.Object:
    bpy.ops.object.armature_add(enter_editmode=True, location=(1, 2, 0.5), rotation=(0.2, 0, 0.6))
    armature = bpy.context.object
    bones = armature.data.edit_bones
    for joint in range(1, joints):
        bone = bones.new(f"Bone{joint}")
        bone.parent = bones[joint - 1]
        bone.head, bone.tail, bone.roll = (0, 0, joint), (0.1, 0, joint + 1), 0.3 * joint
    bpy.ops.object.mode_set(mode="OBJECT")
    for frame in (1, 13, 25):
        for joint, bone in enumerate(armature.pose.bones):
            bone.rotation_quaternion = (1, 0.004 * frame * joint, 0.1 * math.sin(frame), 0)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
    return armature


def make_skin(armature: bpy.types.Object, radius: float) -> None:
    """A tube with n-gon caps and a transform of its own, a keyed shape, and every joint on every vertex."""
    bpy.ops.mesh.primitive_cylinder_add(vertices=7, radius=radius, depth=2, location=(0, 0, 3))
    skin = bpy.context.object
    skin.parent, skin.scale = armature, (1, 1.5, 2.5)
    skin.modifiers.new("Armature", "ARMATURE").object = armature
    for joint, bone in enumerate(armature.data.bones):
        group = skin.vertex_groups.new(name=bone.name)
        for vertex in skin.data.vertices:
            group.add([vertex.index], 1 / (1 + (3 + 2.5 * vertex.co.z - joint) ** 2), "REPLACE")
    skin.shape_key_add(name="Basis")
    shape = skin.shape_key_add(name="Bulge")
    for point in shape.data:
        point.co.x *= 2
    for frame, value in ((1, 0), (25, 1)):
        shape.value = value
        shape.keyframe_insert("value", frame=frame)


def generated_fbx(folder: Path) -> list[Path]:
    """One character, saved in centimetres with Y up, and in metres with Z up."""
    empty_scene()
    armature = make_armature(6)
    make_skin(armature, 0.3)
    make_skin(armature, 0.5)
    bpy.context.scene.frame_end = 25
    bpy.context.scene.frame_set(1)
    settings = {
        "centimetres_y_up.fbx": {},
        "metres_z_up.fbx": {"axis_up": "Z", "axis_forward": "X", "apply_scale_options": "FBX_SCALE_ALL"},
    }
    for name, setting in settings.items():
        bpy.ops.export_scene.fbx(
            filepath=str(folder / name), bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, **setting
        )
    return [folder / name for name in settings]


def skin_in_blender() -> list[Vector]:
    """In glTF's axes."""
    graph = bpy.context.evaluated_depsgraph_get()
    skins = [o.evaluated_get(graph) for o in bpy.data.objects if any(m.type == "ARMATURE" for m in o.modifiers)]
    points = [skin.matrix_world @ vertex.co for skin in skins for vertex in skin.data.vertices]
    return [Vector((point.x, point.z, -point.y)) for point in points]


def skin_in_weightroom(file: Path, folder: Path, *flags: object) -> list[Vector]:
    weightroom("pose", file, "-o", folder / "posed.obj", *flags)
    lines = (folder / "posed.obj").read_text().splitlines()
    return [Vector([float(word) for word in line.split()[1:]]) for line in lines if line.startswith("v ")]


def furthest_from(points: list[Vector], others: list[Vector]) -> float:
    """The two number their vertices differently, so each is held against the nearest."""
    tree = kdtree.KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(point, index)
    tree.balance()
    return float(max(tree.find(point)[2] for point in points))


def fbx_action(owner: bpy.types.ID, clip: str) -> bpy.types.Action:
    return next((a for a in bpy.data.actions if f"{a.name}|".startswith(f"{owner.name}|{clip}|")), None)


def gltf_action(owner: bpy.types.ID, clip: str) -> bpy.types.Action:
    tracks = owner.animation_data.nla_tracks
    return tracks[clip].strips[0].action if clip in tracks else None


@contextlib.contextmanager
def playing(clip: str, find: ActionFinder) -> Iterator[list[float]]:
    """Gives the frames that have keys, and afterwards puts the bones back as they were."""
    bones = [(b, b.matrix_basis.copy()) for o in bpy.data.objects if o.pose for b in o.pose.bones]
    owners = [owner for owner in [*bpy.data.objects, *bpy.data.shape_keys] if owner.animation_data]
    for owner in owners:
        owner.animation_data.action = find(owner, clip)
    curves = [c for owner in owners if owner.animation_data.action for c in owner.animation_data.action.fcurves]
    yield sorted({key.co.x for curve in curves for key in curve.keyframe_points})
    for bone, matrix in bones:
        bone.matrix_basis = matrix


def clip_poses(clips: list[str], is_fbx: bool) -> Iterator[list[object]]:
    """Puts Blender's scene at a key inside each of the first clips, and gives the flags for that pose."""
    scene = bpy.context.scene
    for index, clip in enumerate(clips):
        with playing(clip, fbx_action if is_fbx else gltf_action) as frames:
            if not frames:
                raise AssertionError(f"Blender has no keys for the clip {clip}")
            if index < CLIPS_POSED:
                frame = frames[len(frames) // 2]
                scene.frame_set(int(frame), subframe=frame % 1)
                # Blender keeps a take's place on the timeline, and a clip starts at 0.
                since_start = frame - (frames[0] if is_fbx else 0)
                yield ["--clip", index, "--time", since_start * scene.render.fps_base / scene.render.fps]


def turned_poses() -> Iterator[list[object]]:
    """For a file with no clip: as it opens, and then with every bone turned about its own X."""
    yield []
    bones = [bone for o in bpy.data.objects if o.pose for bone in o.pose.bones]
    for bone in bones:
        bone.matrix_basis @= Matrix.Rotation(math.radians(20), 4, "X")
    yield [flag for bone in bones for flag in ("--rotate", f"{bone.name}:x:20")]


def has_several_roots() -> bool:
    """Blender's glTF importer takes the opening pose of root bones for their bind pose, and skins the mesh into
    it. With more than one root that bends the mesh, so three.js judges the poses of such an export."""
    return any(sum(bone.parent is None for bone in armature.bones) > 1 for armature in bpy.data.armatures)


def judge(label: str, file: Path, clips: list[str], folder: Path) -> bool:
    """Compares the scene that Blender made of the file with `weightroom pose`."""
    opening = skin_in_weightroom(file, folder)
    size = float(numpy.linalg.norm(numpy.ptp(numpy.array(opening), axis=0)))
    worst = moved = 0.0
    for flags in clip_poses(clips, file.suffix == ".fbx") if clips else turned_poses():
        ours = skin_in_weightroom(file, folder, *flags)
        theirs = skin_in_blender()
        worst = max(worst, furthest_from(ours, theirs) / size, furthest_from(theirs, ours) / size)
        moved = max(moved, furthest_from(ours, opening) / size)
    # A new rig opens in its bind pose, however many roots it has.
    exact = file.suffix == ".fbx" or "rerigged" in label or not has_several_roots()
    # Agreeing means nothing unless a pose moves the skin by far more than the tolerance.
    passed = (worst <= TOLERANCE or not exact) and moved > 100 * TOLERANCE
    figure = f"{worst:.1e}" if exact else f"({worst:.1e}: several roots, so only its clips are judged)"
    print(f"{'ok  ' if passed else 'FAIL'} {label:<40} {len(clips):2} clips  size {size:7.3f}  {figure}")
    return passed


def judge_file(file: Path, folder: Path) -> bool:
    export = folder / "export.glb"
    weightroom("convert", file, "-o", export)
    content = export.read_bytes()
    document = json.loads(content[20 : 20 + int.from_bytes(content[12:16], "little")])
    clips = [clip["name"] for clip in document.get("animations", [])]
    passed = True
    if file.suffix == ".fbx" and content_is_binary(file):
        empty_scene()
        with contextlib.redirect_stdout(io.StringIO()):
            bpy.ops.import_scene.fbx(filepath=str(file), anim_offset=0)
        if bpy.data.actions and not clips:
            raise AssertionError(f"The clips of {file.name} were lost")
        passed = judge(file.name, file, clips, folder)
    empty_scene()
    with contextlib.redirect_stdout(io.StringIO()):
        bpy.ops.import_scene.gltf(filepath=str(export), bone_heuristic="BLENDER")
    return judge(f"{file.name}, exported", export, clips, folder) and passed


def content_is_binary(fbx: Path) -> bool:
    """Blender reads no ASCII FBX."""
    return fbx.read_bytes().startswith(b"Kaydara")


def corpus_files() -> list[Path]:
    if "WEIGHTROOM_CORPUS" not in os.environ:
        return []
    corpus = Path(os.environ["WEIGHTROOM_CORPUS"])
    names = ["models/Fox.glb", "conformance/snake_draco.glb", "conformance/snake_meshopt.glb"]
    return sorted(corpus.glob("models/*.fbx")) + [corpus / name for name in names]


def rerigged(file: Path, folder: Path) -> Path:
    """With an edited armature, constraints, a corrective and a take."""
    output = folder / f"{file.stem}_rerigged.glb"
    subprocess.run([sys.argv[-2], str(file), str(output), "edited"], check=True, stdout=subprocess.DEVNULL)
    return output


def retargeted(folder: Path) -> Path:
    weightroom("retarget", "builtin:walk", "--onto", "builtin:human", "-o", folder / "retargeted.glb")
    return folder / "retargeted.glb"


def main() -> None:
    print(f"The largest distance from Blender {bpy.app.version_string}, as a share of the model's size")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with contextlib.redirect_stdout(io.StringIO()):
            files = generated_fbx(folder) + corpus_files()
        files += [rerigged(file, folder) for file in files[1:] if not file.name.startswith(("snake", "maya"))]
        files.append(retargeted(folder))
        failed = [file.name for file in files if not judge_file(file, folder)]
    if failed:
        raise AssertionError(f"Blender disagrees on {', '.join(failed)}")


main()
