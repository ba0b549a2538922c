// Khronos's validator.

import fs from 'node:fs';
import validator from 'gltf-validator';

import { bytesAt } from './models.mjs';

/** The kinds of error in a file. */
export async function errorsIn(file) {
  const report = await validator.validateBytes(Uint8Array.from(fs.readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => Uint8Array.from(bytesAt(uri, file)),
  });
  return new Set(report.issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code));
}
