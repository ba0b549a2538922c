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
    ...corpusFiles('conformance', /^(Animation_Skin.*\.gltf|SimpleSkin\.gltf|snake_.*\.glb)$/),
    ...corpusFiles('awkward', /^weights_(squashed|seven|sum).*\.glb$/),
  ];
}

/** An OBJ with a material always, and the corpus's files that are not glTF or have no skeleton. */
export function otherModels() {
  const roof = path.join(scratch, 'roof.obj');
  fs.writeFileSync(roof, 'mtllib roof.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 2 0\nv 0 1 0 1 0 0\nvn 0 0 2\nusemtl tile\nf 1//1 2 3 4 5\n');
  fs.writeFileSync(path.join(scratch, 'roof.mtl'), 'newmtl tile\nKd 1.2 0 0\nmap_Kd tile.tga\n');
  fs.writeFileSync(path.join(scratch, 'tile.tga'), Uint8Array.of(0, 0, 2, ...Array(9).fill(0), 1, 0, 1, 0, 24, 0, 9, 9, 200));
  return [roof, ...corpusFiles('models', /\.(fbx|obj)$/), ...corpusFiles('conformance', /^SimpleSparseAccessor\.gltf$/)];
}

/** The bytes that a URI in a glTF file names. */
export function bytesAt(uri, file) {
  return uri.startsWith('data:')
    ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64')
    : fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
}
