// An FBX file in centimetres with Y up, as three.js loads and animates it. Blender reads no ASCII FBX.

import fs from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { FBXLoader } from 'three/examples/jsm/loaders/FBXLoader.js';

const METRES_PER_UNIT = 0.01;

/** For the start and two moments of each take: {clip, seconds, positions}, with a position for each corner. */
export function fbxPosesInThree(file) {
  const scene = new FBXLoader().parse(Uint8Array.from(fs.readFileSync(file)).buffer, '');
  const meshes = scene.getObjectsByProperty('isSkinnedMesh', true);
  const corners = (mesh) => Array.from({ length: mesh.geometry.attributes.position.count },
    (_, corner) => mesh.localToWorld(mesh.getVertexPosition(corner, new Vector3())).multiplyScalar(METRES_PER_UNIT));
  return scene.animations.flatMap((take) => [0, 0.213, 0.617].map((share) => {
    // three.js keeps a take's place on the timeline, and a clip starts at 0.
    const start = Math.min(...take.tracks.map((track) => track.times[0]));
    const seconds = share * (take.duration - start);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(take).setLoop(LoopOnce).play();
    mixer.update(start + seconds);
    scene.updateMatrixWorld(true);
    const positions = meshes.flatMap(corners);
    mixer.stopAllAction();
    return { clip: take.name, seconds, positions };
  }));
}
