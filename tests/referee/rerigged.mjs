// A model with a new rig must validate, and three.js must play it as the engine played it before it was written.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { Box3, Vector3 } from 'three';

import { otherModels, scratch, skinnedModels } from './models.mjs';
import { loadWithThree } from './three_model.mjs';
import { errorsIn } from './validate.mjs';

/** Of the diagonal of the skin's bounding box. The writer adds keys until it is within 0.0004 half way between two. */
const TOLERANCE = 1e-3;
/** Their joints are squashed unevenly and turned, which shears them, and no node can hold shear. */
const SHEARED = { kept: /^(sample|weights_squashed)/, edited: /^(sample|maya_sausage)/ };

function enginePoses(file, output, mode) {
  const lines = execFileSync(process.argv[3], [file, output, mode], { encoding: 'utf8', maxBuffer: 1 << 28 });
  return lines.trim().split('\n').map((line) => JSON.parse(line));
}

async function judge(file, mode) {
  const output = path.join(scratch, 'rerigged.glb');
  const poses = enginePoses(file, output, mode);
  const inherited = file.startsWith(scratch) || /\.(fbx|obj)$/.test(file) ? new Set() : await errorsIn(file);
  const errors = [...(await errorsIn(output))].filter((code) => !inherited.has(code));
  const model = await loadWithThree(output);
  const opening = model.pose({});
  const size = new Box3().setFromPoints(opening).getSize(new Vector3()).length();
  const furthest = (ours, theirs) =>
    ours.reduce((most, place, vertex) => Math.max(most, new Vector3(...place).distanceTo(theirs[vertex])), 0) / size;
  const worst = Math.max(...poses.map((pose) => furthest(pose.positions, model.pose(pose))));
  // Agreeing means nothing unless the poses move the skin by far more than the tolerance.
  const moved = Math.max(...poses.map((pose) => furthest(pose.positions, opening)));
  const exact = !SHEARED[mode].test(path.basename(file));
  const passed = errors.length === 0 && (worst <= TOLERANCE || !exact) && moved > 10 * TOLERANCE;
  console.log(passed ? 'ok  ' : 'FAIL', path.basename(file).padEnd(32), mode.padEnd(6),
    exact ? worst.toExponential(1) : `(${worst.toExponential(1)}: sheared, so only validated)`, ...errors);
  if (!passed) process.exitCode = 1;
}

for (const file of [...skinnedModels(), ...otherModels()]) {
  await judge(file, 'kept');
  await judge(file, 'edited');
}
