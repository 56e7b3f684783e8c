import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { load, open } from 'npy-wasm';
import { npyError, scratchFolder } from '../support/helpers.js';
import { ROOT } from '../support/server.js';

function saved(t, value) {
  const file = scratchFolder(t)('a.npy');
  const script = `import sys, numpy as np, pandas as pd; np.save(sys.argv[1], ${value})`;
  execFileSync(path.join(ROOT, 'tests/oracle/python'), ['-c', script, file]);
  return file;
}

test('a masked record is never read as zeros', async (t) => {
  const file = saved(
    t,
    "dict(t=np.ma.array(np.array([(10, 9.), (20, 3.)], 'i4,f8'), mask=[(0, 1), (0, 0)]))",
  );
  await assert.rejects(load(file, { name: 't' }), npyError('unsupported', /masked/));
  const opened = await open(file);
  assert.deepEqual([...(await opened.object()).get('t').mask], [1, 0]);
  await opened.close();
});

test("the command summarises each numeric field of pandas' records", (t) => {
  const file = saved(t, "pd.DataFrame(dict(x=[1, 4], s=['a', 'b'])).to_records(index=False)");
  const text = execFileSync(process.execPath, [path.join(ROOT, 'js/cli/npy.js'), 'stats', file], {
    encoding: 'utf8',
  });
  assert.match(text, /x +int64 +2 +1 +4 +2\.5/);
});
