// Exports against Khronos's validator: none may have a kind of error that its input did not have, and none may
// have an error in its weights.

import path from 'node:path';

import { otherModels, scratch, skinnedModels, weightroom } from './models.mjs';
import { errorsIn } from './validate.mjs';

// An envelope bind leaves vertices unweighted, so its export needs a neutral_bone.
const EXPORTS = [
  ['convert', 'kept.glb'],
  ['edit', 'smoothed.gltf', '--smooth', 3],
  ['bind', 'bound.glb', '--method', 'envelope'],
];

let neutralBones = 0;
const skinned = skinnedModels();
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
