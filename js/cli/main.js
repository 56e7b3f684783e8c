// Finds the command, runs it, and turns its outcome into an exit status.
import { readFileSync } from 'node:fs';
import { adviseWith } from './advice.js';
import { UsageError, flagsOf, parseCommandLine } from './arguments.js';
import { COMMANDS } from './commands.js';
import { Refusal, report } from './failures.js';
import { commandHelp, overview } from './help.js';
import { progressBar } from './progress.js';
import { print, warn } from './terminal.js';

const USAGE = 2;

function version() {
  return JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
}

/** @param {string} name */
function commandNamed(name) {
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name];
  if (name.startsWith('-')) throw new UsageError(`expected a command before ${name}`);
  const hint = /[./]/.test(name) ? `; to look at a file, use 'npy info ${name}'` : '';
  throw new UsageError(`there is no command "${name}"${hint}`);
}

/** Makes fetch obey HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
async function configureProxy() {
  const { setGlobalProxyFromEnv } = await import('node:http');
  try {
    setGlobalProxyFromEnv();
  } catch {
    // The value may contain a password.
    throw new Refusal('HTTP_PROXY or HTTPS_PROXY is invalid; expected http://HOST:PORT');
  }
}

/**
 * Runs a command line, and returns its exit status.
 * @param {string[]} args
 * @param {AbortSignal} signal
 * @returns {Promise<number>}
 */
export async function main([name, ...args], signal) {
  let command;
  try {
    if (name === undefined) {
      process.stderr.write(`${overview().join('\n')}\n`);
      return USAGE;
    }
    if (name === '--version' || name === '-V') {
      print(version());
    } else if (name === '--help' || name === '-h' || name === 'help') {
      print(args.length ? commandHelp(args[0], commandNamed(args[0])) : overview());
    } else {
      command = commandNamed(name);
      const { operands, flags } = parseCommandLine(args, command);
      if (!flags.help) {
        adviseWith(flagsOf(command));
        if (operands.some((operand) => /^https?:/i.test(operand))) await configureProxy();
        const onProgress = flags.quiet ? undefined : progressBar.update;
        return (await command.run(operands, flags, { signal, onProgress })) ?? 0;
      }
      print(commandHelp(name, command));
    }
    return 0;
  } catch (error) {
    if (signal.aborted) return 1;
    const isUsage = report(error);
    if (error instanceof UsageError) warn(`see 'npy ${command ? `${name} ` : ''}--help'`);
    return isUsage ? USAGE : (command?.failureStatus ?? 1);
  } finally {
    progressBar.clear();
  }
}
