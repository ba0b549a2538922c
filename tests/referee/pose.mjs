// `weightroom pose` against three.js: with no clip, in clips, and with --rotate.

import fs from 'node:fs';
import path from 'node:path';
import { Box3, REVISION, Vector3 } from 'three';

import { otherModels, scratch, skinnedModels, weightroom } from './models.mjs';
import { fbxPosesInThree } from './three_fbx.mjs';
import { loadWithThree } from './three_model.mjs';

/** Of the diagonal of the skin's bounding box, in the pose that the file opens in. */
const TOLERANCE = 1e-4;

function posesFor({ jointNames, clips }) {
  const turns = jointNames.map((_, joint) => ({ joint, axis: 'xyz'[joint % 3], degrees: 35 - ((joint * 17) % 60) }))
    // Its vertices count as unweighted, and so stay at rest.
    .filter(({ joint }) => jointNames[joint] !== 'neutral_bone');
  // A second turn of one joint shows whether turns are applied in order.
  turns.push({ joint: 0, axis: 'z', degrees: 50 });
  // Shares of a clip's length that fall between keys; the first clips are also tried at and beyond their ends.
  // Of a long list of clips, about a dozen are tried.
  const shares = (clip) => (clip < 3 ? [0, 0.213, 0.617, 1.5] : clip % Math.ceil(clips.length / 12) === 0 ? [0.413] : []);
  const inClips = clips.flatMap(({ duration }, clip) => shares(clip).map((share) => ({ clip, seconds: share * duration })));
  return [{}, { turns }, ...inClips, ...inClips.slice(1, 2).map((pose) => ({ ...pose, turns }))];
}

function poseWithWeightroom(file, names, { clip, seconds, turns = [] }) {
  const key = (joint) => (names[joint] && names.indexOf(names[joint]) === joint ? names[joint] : joint);
  const output = path.join(scratch, 'posed.obj');
  weightroom('pose', file, '-o', output,
    ...(clip === undefined ? [] : ['--clip', clip, '--time', seconds]),
    ...turns.flatMap(({ joint, axis, degrees }) => ['--rotate', `${key(joint)}:${axis}:${degrees}`]));
  const lines = fs.readFileSync(output, 'utf8').split('\n').filter((line) => line.startsWith('v '));
  return lines.map((line) => new Vector3(...line.split(' ').slice(1).map(Number)));
}

function furthestApart(ours, theirs) {
  if (ours.length !== theirs.length) return Infinity;
  return ours.reduce((worst, position, vertex) => Math.max(worst, position.distanceTo(theirs[vertex])), 0);
}

/** For two lists that number their vertices differently. */
function furthestFromNearest(ours, theirs) {
  const from = (a, b) => Math.max(...a.map((position) => Math.min(...b.map((other) => position.distanceTo(other)))));
  return Math.max(from(ours, theirs), from(theirs, ours));
}

function report(file, vertices, poses, worst, moved) {
  // Agreeing means nothing unless the poses move the skin by far more than the tolerance.
  const passed = worst <= TOLERANCE && moved > 100 * TOLERANCE;
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${path.basename(file).padEnd(32)} ${String(vertices).padStart(6)} vertices`,
    `${String(poses).padStart(3)} poses  ${worst.toExponential(1)}`);
  if (!passed) process.exitCode = 1;
}

function exported(file) {
  const output = path.join(scratch, `${path.basename(file)}.glb`);
  weightroom('convert', file, '-o', output);
  return output;
}

console.log(`The largest distance from three.js r${REVISION}, as a share of the model's size`);
for (const file of [...skinnedModels(), ...otherModels().filter((name) => name.endsWith('.fbx')).map(exported)]) {
  const model = await loadWithThree(file);
  const opening = model.pose({});
  const size = new Box3().setFromPoints(opening).getSize(new Vector3()).length();
  const poses = posesFor(model);
  let worst = 0;
  let moved = 0;
  for (const pose of poses) {
    const theirs = model.pose(pose);
    worst = Math.max(worst, furthestApart(poseWithWeightroom(file, model.jointNames, pose), theirs) / size);
    moved = Math.max(moved, furthestApart(opening, theirs) / size);
  }
  report(file, opening.length, poses.length, worst, moved);
}

for (const file of otherModels().filter((name) => name.endsWith('ascii.fbx'))) {
  const opening = poseWithWeightroom(file, [], {});
  const size = new Box3().setFromPoints(opening).getSize(new Vector3()).length();
  const poses = fbxPosesInThree(file);
  const furthest = (ours) => Math.max(...poses.map((pose) => furthestFromNearest(ours(pose), pose.positions))) / size;
  report(file, opening.length, poses.length, furthest((pose) => poseWithWeightroom(file, [], pose)), furthest(() => opening));
}
