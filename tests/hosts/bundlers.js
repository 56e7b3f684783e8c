// Each makes a production build of a project's `entry` for 'browser' or 'node', with no settings
// for this package, and returns the script's path in the project. A warning is a failure.
import assert from 'node:assert/strict';
import path from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';

export const BUNDLERS = {
  async esbuild(folder, entry, platform) {
    const outfile = `esbuild-${platform}/main.js`;
    const { warnings } = await esbuild.build({
      absWorkingDir: folder,
      entryPoints: [entry],
      outfile,
      platform,
      format: 'esm',
      bundle: true,
      minify: true,
    });
    assert.deepEqual(warnings, []);
    return outfile;
  },

  async Vite(folder, entry, platform) {
    const outDir = `vite-${platform}`;
    const customLogger = vite.createLogger('warn');
    await vite.build({
      root: folder,
      logLevel: 'warn',
      customLogger,
      ssr: { noExternal: true },
      build: {
        outDir,
        // The job keeps the whole API, which is past the size at which Vite gives advice.
        chunkSizeWarningLimit: Infinity,
        ssr: platform === 'node',
        rolldownOptions: { input: path.join(folder, entry), output: { entryFileNames: 'main.js' } },
      },
    });
    assert.equal(customLogger.hasWarned, false);
    return `${outDir}/main.js`;
  },

  async webpack(folder, entry, platform) {
    const outDir = `webpack-${platform}`;
    const filename = platform === 'node' ? 'main.cjs' : 'main.js';
    const stats = await promisify(webpack)({
      context: folder,
      entry: `./${entry}`,
      mode: 'production',
      target: platform === 'node' ? 'node' : 'web',
      output: { path: path.join(folder, outDir), filename },
      // The job keeps the whole API, which is past the size at which webpack gives advice.
      performance: false,
    });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    return `${outDir}/${filename}`;
  },
};
