// Each opens `url` in a browser with a new profile, and returns the browser's version. The browser
// ends with test `t`, and talks to no server but the one at `url`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { run } from '../package/project.js';
import { launchChromium } from '../support/browser.js';

/** Where Debian's webkit2gtk-driver package puts its browser. */
const FIND_WEBKIT = 'ls /usr/lib/*/webkit2gtk-4.1/MiniBrowser';

/** Starts a program in a process group of its own, so that its children end with it. */
async function start(t, home, [program, ...args], env) {
  const child = spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...env },
  });
  await once(child, 'spawn');
  const exit = once(child, 'exit');
  t.after(async () => {
    process.kill(-child.pid);
    await exit;
  });
}

/** Whatever Firefox still asks of other hosts goes to our server as a proxy, and no further. */
export const firefoxPreferences = ({ hostname, port }) => ({
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.proxy.type': 1,
  'network.proxy.http': hostname,
  'network.proxy.http_port': Number(port),
  'network.proxy.ssl': hostname,
  'network.proxy.ssl_port': Number(port),
});

export const BROWSERS = {
  async Chromium(t, url) {
    const browser = await launchChromium([
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ]);
    t.after(() => browser.close());
    await (await browser.newPage()).goto(url, { waitUntil: 'commit' });
    return browser.version();
  },

  async Firefox(t, url, home) {
    const firefox = process.env.FIREFOX ?? 'firefox-esr';
    const profile = path.join(home, 'profile');
    mkdirSync(profile);
    const lines = Object.entries(firefoxPreferences(new URL(url))).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(path.join(profile, 'user.js'), lines.join(''));
    await start(t, home, [firefox, '--headless', '--no-remote', '--profile', profile, url], {
      MOZ_CRASHREPORTER_DISABLE: '1',
    });
    return (await run(home, firefox, '--version')).trim();
  },

  // Started directly, because a WebDriver session is private and so has no file handles.
  async WebKit(t, url, home) {
    const browser = process.env.MINIBROWSER ?? (await run(home, 'sh', '-c', FIND_WEBKIT)).trim();
    const command = ['xvfb-run', '--auto-servernum', browser];
    const features = '--features=StorageAPI,FileSystem,FileSystemWritableStream,AccessHandle';
    const version = await run(home, ...command, '--version');
    await start(t, home, [...command, features, url]);
    return version.trim();
  },
};
