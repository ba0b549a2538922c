// The program under test, and the files that it is judged on.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { sampleGlb } from './sample.mjs';

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'weightroom-referee-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

export function weightroom(...args) {
  return execFileSync(process.argv[2], args.map(String), { encoding: 'utf8', stdio: 'pipe' });
}

function corpusFiles(folder, pattern) {
  const root = process.env.WEIGHTROOM_CORPUS;
  if (!root) return [];
  const names = fs.readdirSync(path.join(root, folder)).filter((name) => pattern.test(name));
  if (names.length === 0) throw new Error(`The corpus has no models in ${folder}/.`);
  return names.sort().map((name) => path.join(root, folder, name));
}

/** Two generated files always, and the corpus's skinned ones when WEIGHTROOM_CORPUS is set. */
export function skinnedModels() {
  const sample = path.join(scratch, 'sample.glb');
  fs.writeFileSync(sample, sampleGlb());
  const hand = path.join(scratch, 'hand.glb');
  weightroom('bind', 'builtin:hand', '-o', hand, '--limit', 8);
  return [
    sample,
    hand,
    ...corpusFiles('models', /\.(glb|vrm)$/),
    // Not SimpleSkin: its rotation keys are not unit length, and three.js lets that scale the skin.
    ...corpusFiles('conformance', /^(Animation_Skin.*\.gltf|snake_(quantized|sparse)\.glb)$/),
    ...corpusFiles('awkward', /^weights_(squashed|seven|sum).*\.glb$/),
  ];
}

/** The bytes that a URI in a glTF file names. */
export function bytesAt(uri, file) {
  return uri.startsWith('data:')
    ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64')
    : fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
}
