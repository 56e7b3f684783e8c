// Prints a module whose default export is the text of a function that runs js/io/workers/serve.js.
import { build } from 'esbuild';

const { outputFiles } = await build({
  stdin: {
    contents: "import { serve } from './js/io/workers/serve.js'; serve(PORT);",
    resolveDir: '.',
  },
  bundle: true,
  minify: true,
  format: 'iife',
  write: false,
});
const text = JSON.stringify(`(PORT)=>{${outputFiles[0].text}}`);
console.log(
  `// Built from js/io/workers/serve.js by \`make\`. Do not edit.\nexport default ${text};`,
);
