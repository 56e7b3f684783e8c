import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { run } from '../package/project.js';
import { ROOT } from './server.js';

/** Type-checks `files` as a project in `directory`, and rejects with the compiler's diagnostics. */
export function checkTypes(directory, files, compilerOptions) {
  writeFileSync(path.join(directory, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  return run(directory, path.join(ROOT, 'node_modules/.bin/tsc'), '--noEmit', '--project', '.');
}
