// embed.js MODULE.wasm: prints the file as an ES module, because bundlers and CDNs lose sibling files.
//
// Base64 hides repeats from gzip, and costs a quarter more to download than this. The text is the
// 256 byte values, commonest first, and then the rank of each byte of the file. A number below BASE
// takes one character and any other takes two. js/wasm/runtime.js decodes it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const [FIRST, BASE] = [35, 88];

const bytes = readFileSync(process.argv[2]);
const counts = new Array(256).fill(0);
for (const byte of bytes) counts[byte]++;
const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

const spell = (number) =>
  (number < BASE ? '' : String.fromCharCode(FIRST + BASE - 1 + Math.floor(number / BASE))) +
  String.fromCharCode(FIRST + (number % BASE));
const text = [...commonest, ...bytes.map((byte) => commonest.indexOf(byte))].map(spell).join('');
console.log(
  `// Built from src/ by \`make\`. Do not edit.\nexport default ${JSON.stringify({ name: basename(process.argv[2], '.wasm'), text })};`,
);
