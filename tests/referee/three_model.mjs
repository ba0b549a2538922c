// A glTF file as three.js loads, animates and skins it.

import fs from 'node:fs';
import { AnimationMixer, LoopOnce, MathUtils, SkinnedMesh, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/examples/jsm/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

import { dracoLoader } from './draco.mjs';
import { bytesAt } from './models.mjs';

// three.js normalises the first four weights alone, which would spoil a vertex that has more.
const normalizeFirstSet = SkinnedMesh.prototype.normalizeSkinWeights;
SkinnedMesh.prototype.normalizeSkinWeights = function () {
  if (!this.geometry.hasAttribute('weights_1')) normalizeFirstSet.call(this);
};

/** Node has no pictures and no `fetch` for files. */
function withoutBrowser(parser, file) {
  const loadChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    return uri === undefined ? loadChunk(index) : Uint8Array.from(bytesAt(uri, file)).buffer;
  };
  return { name: 'without_browser', loadTexture: async () => null };
}

/** three.js skins with four influences. Skinning is linear in the weights, so it is run on each set in turn. */
function skinnedPositions(mesh) {
  const { attributes } = mesh.geometry;
  const sets = [[attributes.skinIndex, attributes.skinWeight]];
  while (attributes[`weights_${sets.length}`]) {
    sets.push([attributes[`joints_${sets.length}`], attributes[`weights_${sets.length}`]]);
  }
  const positions = Array.from({ length: attributes.position.count }, () => new Vector3());
  const sums = positions.map(() => 0);
  const part = new Vector3();
  for (const [joints, weights] of sets.reverse()) {
    mesh.geometry.setAttribute('skinIndex', joints).setAttribute('skinWeight', weights);
    positions.forEach((position, vertex) => {
      position.add(mesh.localToWorld(mesh.getVertexPosition(vertex, part)));
      for (let slot = 0; slot < 4; ++slot) sums[vertex] += weights.getComponent(vertex, slot);
    });
  }
  return sets.length === 1 ? positions : positions.map((position, vertex) => position.divideScalar(sums[vertex]));
}

export async function loadWithThree(file) {
  const loader = new GLTFLoader().register((parser) => withoutBrowser(parser, file));
  loader.setDRACOLoader(dracoLoader).setMeshoptDecoder(MeshoptDecoder);
  const { parser, scene, animations } = await loader.parseAsync(Uint8Array.from(fs.readFileSync(file)).buffer, '');
  const nodes = await parser.getDependencies('node');
  const meshes = parser.json.nodes.flatMap(({ mesh, skin }, node) => {
    if (mesh === undefined || skin === undefined) return [];
    const primitives = parser.json.meshes[mesh].primitives.length;
    return nodes[node].isSkinnedMesh ? [nodes[node]] : nodes[node].children.slice(0, primitives);
  });
  const joints = parser.json.skins[0].joints;

  /** World positions of the skinned primitives, in node order. `turns` are {joint, axis, degrees}. */
  function pose({ clip, seconds, turns = [] }) {
    const mixer = new AnimationMixer(scene);
    const opening = nodes.map((node) => node.quaternion.clone());
    if (clip !== undefined) {
      const action = mixer.clipAction(animations[clip]).setLoop(LoopOnce);
      action.clampWhenFinished = true;
      action.play();
      mixer.update(seconds);
    }
    // glTF's rotations are unit quaternions. three.js lets one that a file has rounded (0.707) scale the skin.
    nodes.forEach((node) => node.quaternion.normalize());
    for (const { joint, axis, degrees } of turns) {
      nodes[joints[joint]][`rotate${axis.toUpperCase()}`](MathUtils.degToRad(degrees));
    }
    nodes.filter((node) => !node.parent).concat(scene).forEach((top) => top.updateMatrixWorld(true));
    const positions = meshes.flatMap(skinnedPositions);
    mixer.stopAllAction();
    nodes.forEach((node, index) => node.quaternion.copy(opening[index]));
    return positions;
  }

  return { pose, jointNames: joints.map((node) => parser.json.nodes[node].name), clips: animations };
}
