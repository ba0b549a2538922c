// What GLTFLoader needs of a DRACOLoader, from the decoder that three.js ships. Its own needs a browser's workers.

import fs from 'node:fs';
import { createRequire } from 'node:module';
import { BufferAttribute, BufferGeometry } from 'three';

const require = createRequire(import.meta.url);
const shipped = (name) => fs.readFileSync(require.resolve(`three/examples/jsm/libs/draco/gltf/${name}`));

function startDecoder() {
  const start = new Function('require', '__dirname', `${shipped('draco_wasm_wrapper.js')}; return DracoDecoderModule;`);
  // The module is a thenable, so it cannot be what a promise resolves to.
  return new Promise((resolve) => {
    start(require, '.')({ wasmBinary: shipped('draco_decoder.wasm'), onModuleLoaded: (draco) => resolve({ draco }) });
  });
}

export const dracoLoader = {
  preload() {},

  async decodeDracoFile(buffer, onLoad, ids, types) {
    const { draco } = await startDecoder();
    const decoder = new draco.Decoder();
    const mesh = new draco.Mesh();
    decoder.DecodeArrayToMesh(new Int8Array(buffer), buffer.byteLength, mesh);
    const geometry = new BufferGeometry();
    for (const name of ['position', 'skinIndex', 'skinWeight']) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
      const values = new draco.DracoFloat32Array();
      decoder.GetAttributeFloatForAllPoints(mesh, attribute, values);
      const array = globalThis[types[name]].from({ length: values.size() }, (_, at) => values.GetValue(at));
      geometry.setAttribute(name, new BufferAttribute(array, attribute.num_components()));
    }
    onLoad(geometry);
  },
};
