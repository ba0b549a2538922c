// A small file, made without any of Weightroom's code, with what the generated characters lack: a turned and
// unevenly scaled armature given as a matrix, an opening pose away from the bind pose, two primitives, two
// weight sets that do not sum to 1, a morph target, and a clip for each interpolation.

import { Euler, Matrix4, Quaternion, Vector3 } from 'three';

const JOINTS = 6;
const RINGS = 12;
const SIDES = 6;
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z));
const range = (count) => [...Array(count).keys()];

class Store {
  accessors = [];
  bufferViews = [];
  bytes = Buffer.alloc(0);

  add(type, numbers, Kind = Float32Array) {
    const data = Kind.from(numbers);
    const width = WIDTHS[type];
    const extreme = (pick) => range(width).map((k) => pick(...data.filter((_, at) => at % width === k)));
    this.bufferViews.push({ buffer: 0, byteOffset: this.bytes.length, byteLength: data.byteLength });
    this.bytes = Buffer.concat([this.bytes, Buffer.from(data.buffer), Buffer.alloc(data.byteLength % 4)]);
    return this.accessors.push({
      bufferView: this.bufferViews.length - 1,
      componentType: Kind === Float32Array ? 5126 : 5123,
      count: data.length / width,
      type,
      min: extreme(Math.min),
      max: extreme(Math.max),
    }) - 1;
  }
}

function tube(store, radius, weightedUpTo) {
  const vertices = range(RINGS * SIDES).map((vertex) => {
    const angle = (2 * Math.PI * vertex) / SIDES;
    return [radius * Math.cos(angle), (Math.floor(vertex / SIDES) * JOINTS) / RINGS, radius * Math.sin(angle)];
  });
  const corners = range((RINGS - 1) * SIDES).flatMap((a) => {
    const b = a - (a % SIDES) + ((a + 1) % SIDES);
    return [a, a + SIDES, b, b, a + SIDES, b + SIDES];
  });
  const attributes = { POSITION: store.add('VEC3', vertices.flat()) };
  for (const set of [0, 1]) {
    const joints = range(4).map((slot) => 4 * set + slot);
    const pull = (y, joint) => (joint < JOINTS && y <= weightedUpTo ? 1 / (1 + (y - joint) ** 2) : 0);
    attributes[`JOINTS_${set}`] = store.add('VEC4', vertices.flatMap(() => joints.map((j) => (j < JOINTS ? j : 0))), Uint16Array);
    attributes[`WEIGHTS_${set}`] = store.add('VEC4', vertices.flatMap(([, y]) => joints.map((j) => pull(y, j))));
  }
  const bulge = store.add('VEC3', vertices.flatMap(([x, y, z]) => [x * Math.sin(y), 0, z]));
  return { attributes, indices: store.add('SCALAR', corners, Uint16Array), targets: [{ POSITION: bulge }] };
}

function clip(store, interpolation) {
  const input = store.add('SCALAR', [0.25, 0.75, 2]);
  const tracks = [
    [1, 'rotation', 'VEC4', [turn(0, 0, 0), turn(0.3, 1, 0.8), turn(-1, 0.2, 2.9)].map((q) => q.toArray())],
    [2, 'translation', 'VEC3', [[0, 1, 0], [0.5, 1.2, 0], [-0.3, 0.8, 0.4]]],
    [3, 'scale', 'VEC3', [[1, 1, 1], [1.5, 0.7, 1], [0.6, 1.2, 2]]],
    [JOINTS + 1, 'weights', 'SCALAR', [[0], [1], [0.2]]],
  ];
  const withTangents = (value, key) => [value.map((_, k) => 0.2 * (k - key)), value, value.map((_, k) => 0.3 - 0.1 * k)];
  return {
    name: interpolation,
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    samplers: tracks.map(([, , type, values]) => ({
      input,
      interpolation,
      output: store.add(type, (interpolation === 'CUBICSPLINE' ? values.map(withTangents) : values).flat(2)),
    })),
  };
}

function chunk(kind, bytes, filler) {
  const padded = Buffer.concat([bytes, Buffer.alloc((4 - (bytes.length % 4)) % 4, filler)]);
  return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(kind), padded]);
}

/** Vertices above that height have no weights. */
export function sampleGlb(weightedUpTo = Infinity) {
  const store = new Store();
  const joints = range(JOINTS).map((joint) => ({
    name: `rig:Bone${joint}`,
    translation: [0, joint === 0 ? 0 : 1, 0],
    rotation: turn(0.1 * joint, 0.2, -0.05 * joint).toArray(),
    children: joint + 1 < JOINTS ? [joint + 1] : undefined,
  }));
  const armature = new Matrix4().compose(new Vector3(3, 0, -2), turn(0.4, 0.7, 0), new Vector3(1, 2, 0.5));
  const inverseBinds = range(JOINTS).flatMap((joint) => new Matrix4().makeTranslation(0, -joint, 0).toArray());
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [JOINTS, JOINTS + 1] }],
    nodes: [...joints, { matrix: armature.toArray(), children: [0] }, { name: 'Skin', mesh: 0, skin: 0, translation: [9, 9, 9] }],
    skins: [{ joints: range(JOINTS), inverseBindMatrices: store.add('MAT4', inverseBinds) }],
    meshes: [{ primitives: [tube(store, 0.3, weightedUpTo), tube(store, 0.5, weightedUpTo)], weights: [0.4] }],
    animations: ['LINEAR', 'STEP', 'CUBICSPLINE'].map((interpolation) => clip(store, interpolation)),
    accessors: store.accessors,
    bufferViews: store.bufferViews,
    buffers: [{ byteLength: store.bytes.length }],
  };
  const chunks = Buffer.concat([chunk('JSON', Buffer.from(JSON.stringify(json)), ' '), chunk('BIN\0', store.bytes, 0)]);
  return Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + chunks.length).buffer), chunks]);
}
