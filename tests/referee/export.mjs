// Exports against Khronos's validator: none may have a kind of error that its input did not have, and none may
// have an error in its weights.

import fs from 'node:fs';
import path from 'node:path';

import { otherModels, scratch, skinnedModels, weightroom } from './models.mjs';
import { errorsIn } from './validate.mjs';
import { sampleGlb } from './sample.mjs';

// An export with unweighted vertices needs a neutral_bone. patchy.glb has some, and an envelope bind can leave some.
const EXPORTS = [
  ['convert', 'kept.glb'],
  ['edit', 'smoothed.gltf', '--smooth', 3],
  ['bind', 'bound.glb', '--method', 'envelope'],
];

let neutralBones = 0;
const patchy = path.join(scratch, 'patchy.glb');
fs.writeFileSync(patchy, sampleGlb(4));
const skinned = [patchy, ...skinnedModels()];
for (const file of [...skinned, ...otherModels()]) {
  // Those in the scratch folder are ours, and so is all the glTF that comes of an FBX or an OBJ.
  const inherited = file.startsWith(scratch) || /\.(fbx|obj)$/.test(file) ? new Set() : await errorsIn(file);
  const hasSkeleton = skinned.includes(file) || file.endsWith('.fbx');
  const added = new Set();
  for (const [command, name, ...flags] of hasSkeleton ? EXPORTS : EXPORTS.slice(0, 1)) {
    const output = path.join(scratch, name);
    neutralBones += JSON.parse(weightroom(command, file, '-o', output, '--json', ...flags)).on_neutral_bone > 0;
    for (const code of await errorsIn(output)) {
      if (!inherited.has(code) || /^ACCESSOR_(WEIGHTS|JOINTS)/.test(code)) added.add(`${name}: ${code}`);
    }
  }
  console.log(added.size === 0 ? 'ok  ' : 'FAIL', path.basename(file), ...added);
  if (added.size > 0) process.exitCode = 1;
}
console.log(`${neutralBones} exports needed a neutral_bone.`);
if (neutralBones === 0) process.exitCode = 1;
