import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** Starts the Chromium that CHROMIUM names, or the one on PATH. */
export function launchChromium(args = []) {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((file) => existsSync(file));
  if (!executablePath) throw new Error('Install Chromium, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });
}
