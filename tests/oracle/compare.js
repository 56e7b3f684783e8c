// compare.js FOLDER: checks every array and model file under a folder against its reference reader.
import { compareFiles } from './compare-files.js';

const folder = process.argv[2];
if (!folder) throw new Error('Usage: make compare DIR=folder');

const counts = { passed: 0, failed: 0, skipped: 0 };
for await (const { name, outcome, note } of compareFiles(folder)) {
  counts[outcome]++;
  if (outcome !== 'passed') console.log(`${outcome} ${name}: ${note}`);
}
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = counts.failed || !counts.passed ? 1 : 0;
