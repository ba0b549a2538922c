"""Runs inside Blender, and binds a GLB with automatic weights: blender ... -- IN OUT TIPS [STOPWATCH]"""

import importlib
import os
import sys
import time

import bpy
from mathutils import Vector


def use_own_python() -> None:
    """Debian's Blender takes the first Python on the PATH. If that is pyenv's or conda's, it starts again."""
    folder = os.path.dirname(bpy.app.binary_path)
    path = os.environ.get("PATH", "")
    own = sys.prefix == os.path.dirname(folder) or sys.prefix.startswith(folder)
    if not own and path.split(os.pathsep)[0] != folder:
        os.execve(bpy.app.binary_path, sys.argv, {**os.environ, "PATH": folder + os.pathsep + path})


def prepare_numpy() -> None:
    try:
        numpy = importlib.import_module("numpy")
    except ImportError as error:
        raise RuntimeError("Blender needs NumPy to read glTF. On Debian, install python3-numpy.") from error
    # The glTF add-on of Blender 3.4 uses a name that NumPy 1.24 lacks.
    numpy.__dict__.setdefault("bool", bool)


def read_tips(file: str) -> dict[str, Vector]:
    """Where each bone ends, turned from glTF's Y up to Blender's Z up."""
    with open(file, encoding="ascii") as lines:
        rows = [line.rstrip("\n").split(" ", 3) for line in lines]
    return {name: Vector((float(x), -float(z), float(y))) for x, y, z, name in rows}


def aim_bones(armature: bpy.types.Object, tips: dict[str, Vector]) -> None:
    shortest = 1e-3  # Blender deletes a bone that has no length.
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in armature.data.edit_bones:
        bone.use_connect = False
    for bone in armature.data.edit_bones:
        bone.use_deform = bone.name in tips
        if bone.use_deform:
            tail = armature.matrix_world.inverted() @ tips[bone.name]
            bone.tail = tail if (tail - bone.head).length > shortest else bone.head + Vector((0, 0, shortest))
    bpy.ops.object.mode_set(mode="OBJECT")


def bind(source: str, result: str, tips: str, stopwatch: str = os.devnull) -> None:
    """The seconds that the solve alone took are written to `stopwatch`."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=source)
    objects = bpy.context.scene.objects
    armature = next(each for each in objects if each.type == "ARMATURE")
    skin = next(each for each in objects if each.type == "MESH" and each.vertex_groups)
    aim_bones(armature, read_tips(tips))

    skin.vertex_groups.clear()
    skin.modifiers.clear()
    for each in objects:
        each.select_set(each in (skin, armature))
    start = time.perf_counter()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    seconds = time.perf_counter() - start
    with open(stopwatch, "w", encoding="ascii") as file:
        print(seconds, file=file)
    if not any(vertex.groups for vertex in skin.data.vertices):
        raise RuntimeError("Blender's bone heat found no solution for this mesh")
    bpy.ops.export_scene.gltf(
        filepath=result, export_format="GLB", use_selection=True, export_all_influences=True, export_animations=False
    )


try:
    use_own_python()
    prepare_numpy()
    bind(*sys.argv[sys.argv.index("--") + 1 :])
except Exception as failure:  # Left to itself, Blender would bury the cause under a copy of this script.
    print(failure, flush=True)
    os._exit(1)
