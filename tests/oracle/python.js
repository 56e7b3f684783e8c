import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Runs a function of cases.py, or of `module`, with JSON arguments, and returns its JSON result. */
export function callPython(name, args, module = 'cases') {
  const code = `import json, sys, ${module}; print(json.dumps(${module}.${name}(*json.load(sys.stdin))))`;
  const options = { cwd: here('.'), input: JSON.stringify(args), maxBuffer: 2 ** 30 };
  return JSON.parse(execFileSync(here('python'), ['-B', '-c', code], options));
}
