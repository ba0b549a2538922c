// Retargeted and walking exports, as three.js plays them. The source's motion and its contacts come from three.js
// too, so nothing here rests on the program's own figures.

import fs from 'node:fs';
import path from 'node:path';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce, MathUtils, Vector3 } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

import { scratch, weightroom } from './models.mjs';

const RATE = 120; // Samples a second, so that half fall between the export's keys.
const STILL_SPEED = 0.15; // Heights a second.
const LEAST_CONTACT = 0.1; // Seconds.
const LIMBS = ['Left', 'Right'].flatMap((side) =>
  [['Arm', 'ForeArm'], ['ForeArm', 'Hand'], ['UpLeg', 'Leg'], ['Leg', 'Foot']].map((ends) => ends.map((end) => side + end)),
);
const FEET = ['LeftFoot', 'LeftToeBase', 'RightFoot', 'RightToeBase'];

/** For each name, where that node is in every sample of the clip. */
function tracksOf(root, nodes, clip) {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;
  const tracks = new Map([...nodes.keys()].map((name) => [name, []]));
  for (let sample = 0; sample / RATE < clip.duration; ++sample) {
    mixer.update(sample === 0 ? 0 : 1 / RATE);
    root.updateMatrixWorld(true);
    nodes.forEach((node, name) => tracks.get(name).push(new Vector3().setFromMatrixPosition(node.matrixWorld)));
  }
  return tracks;
}

async function played(file) {
  const bytes = Uint8Array.from(fs.readFileSync(file));
  const report = await validator.validateBytes(bytes, { maxIssues: 0 });
  const loader = new GLTFLoader().register(() => ({ name: 'without_pictures', loadTexture: async () => null }));
  const { parser, scene, animations } = await loader.parseAsync(bytes.buffer, '');
  const nodes = await parser.getDependencies('node');
  const joints = new Map(parser.json.skins[0].joints.map((node) => [parser.json.nodes[node].name, nodes[node]]));
  const skin = parser.json.nodes.filter((node) => node.skin !== undefined).flatMap(({ mesh }) => parser.json.meshes[mesh].primitives);
  const heights = skin.map(({ attributes }) => parser.json.accessors[attributes.POSITION]).flatMap(({ min, max }) => [min[1], max[1]]);
  return { tracks: tracksOf(scene, joints, animations.at(-1)), height: Math.max(...heights) - Math.min(...heights), errors: report.issues.numErrors };
}

/** [first, last] of each long enough run of samples that pass the test. */
function runsOf(count, test) {
  const runs = [];
  for (let sample = 0; sample < count; ++sample) {
    if (!test(sample)) continue;
    if (runs.at(-1)?.[1] === sample - 1) runs.at(-1)[1] = sample;
    else runs.push([sample, sample]);
  }
  return runs.filter(([first, last]) => last - first >= LEAST_CONTACT * RATE);
}

const slideOf = (track, runs) =>
  Math.max(...runs.flatMap(([first, last]) => track.slice(first, last + 1).map((place) => place.distanceTo(track[first]))));

function verdict(name, passed, text) {
  console.log(passed ? 'ok  ' : 'FAIL', name, text);
  if (!passed) process.exitCode = 1;
}

async function judgeRetarget(bvh, model) {
  const { skeleton, clip } = new BVHLoader().parse(fs.readFileSync(bvh, 'utf8'));
  const source = tracksOf(skeleton.bones[0], new Map(skeleton.bones.map((bone) => [bone.name, bone])), clip);
  const output = path.join(scratch, 'retargeted.glb');
  const { map } = JSON.parse(weightroom('retarget', bvh, '--onto', model, '-o', output, '--json'));
  const { tracks, height, errors } = await played(output);
  // This capture bends the wrist at FingerBase, which is in the same place as Hand.
  const driven = (name) => tracks.get(Object.keys(map).find((joint) => map[joint]?.replace('FingerBase', 'Hand') === name));
  const count = driven('Hips').length;
  const way = (from, to, sample) => to[sample].clone().sub(from[sample]);
  let degrees = 0;
  for (const [from, to] of LIMBS) {
    const [a, b] = [driven(from), driven(to)];
    for (let sample = 1; sample < count; ++sample) {
      degrees += MathUtils.radToDeg(way(a, b, sample).angleTo(way(source.get(from), source.get(to), sample))) / (count - 1) / LIMBS.length;
    }
  }
  const floor = source.get('LeftToeBase')[1].y;
  const tall = source.get('Head')[1].y - floor;
  let slide = 0;
  let contacts = 0;
  for (const name of FEET.filter(driven)) {
    const track = source.get(name);
    const still = (at) => at > 2 && at + 2 < count && track[at].y < floor + tall / 10 && (track[at - 2].distanceTo(track[at + 2]) * RATE) / 4 < STILL_SPEED * tall;
    const runs = runsOf(count, still);
    contacts += runs.length;
    slide = Math.max(slide, slideOf(driven(name), runs) / height);
  }
  verdict(path.basename(model), errors === 0 && degrees < 10 && slide < 0.01 && contacts > 0,
    `limbs ${degrees.toFixed(1)}°, slide ${(100 * slide).toFixed(2)} % in ${contacts} contacts, ${errors} errors`);
}

/** A foot is down whenever it is at its lowest. */
async function judgeWalk(model) {
  const output = path.join(scratch, 'walking.glb');
  const { legs } = JSON.parse(weightroom('walk', model, '-o', output, '--json'));
  const { tracks, height, errors } = await played(output);
  let slide = 0;
  let travel = Infinity;
  let contacts = Infinity;
  for (const track of legs.map((leg) => tracks.get(leg.at(-1)))) {
    const lowest = Math.min(...track.map(({ y }) => y));
    const runs = runsOf(track.length, (at) => track[at].y < lowest + height / 1000);
    slide = Math.max(slide, slideOf(track, runs) / height);
    travel = Math.min(travel, (track.at(-1).z - track[0].z) / height);
    contacts = Math.min(contacts, runs.length);
  }
  verdict(path.basename(model), errors === 0 && slide < 0.01 && travel > 0.5 && contacts >= 3,
    `${legs.length} legs, slide ${(100 * slide).toFixed(2)} %, ${errors} errors`);
}

await judgeWalk('builtin:creature');
if (process.env.WEIGHTROOM_CORPUS) {
  const real = (name) => path.join(process.env.WEIGHTROOM_CORPUS, 'models', name);
  await judgeWalk(real('m2m_spider.glb'));
  await judgeWalk(real('Fox.glb'));
  await judgeRetarget(real('cmu_01_01.bvh'), real('kaykit_knight.glb'));
  for (const name of ['makehuman_body.obj', 'kenney_zombie.obj', 'm2m_human_female.glb']) {
    const rigged = path.join(scratch, `${path.parse(name).name}.glb`);
    weightroom('rig', real(name), '-o', rigged);
    await judgeRetarget(real('cmu_01_01.bvh'), rigged);
  }
}
