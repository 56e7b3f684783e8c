// What an OutputTransaction needs of a destination. None of these types is public.
import type { Target } from '../../index.js';
import type { TargetSink, Task } from '../../internal.js';
import type { Output } from './output.js';
import type { OutputPlan } from './plan.js';

/** A file's next content. `commit` makes it visible, in one step where the destination allows. */
export interface StagedFile extends TargetSink {
  /** Called after the last write. Makes the data durable, and closes the descriptor. */
  finish?(): Promise<unknown>;
}

/**
 * The destination of one call's files. A stream or a file handle counts as a directory of one file
 * that cannot be inspected. Nothing is created or opened before `begin`.
 */
export interface OutputDirectory {
  /** The name of the file that the caller specified, if it specified one. */
  targetName?: string;
  /** The caller's function. Each of its results is written by a transaction of its own. */
  getTarget?(name: string): Target | Promise<Target>;
  begin?(plan: OutputPlan, signal?: AbortSignal): Promise<unknown>;
  stage(name: string, signal?: AbortSignal): Promise<StagedFile>;
  /** Excludes other commits of `name`, and appends to it. */
  withLock?(
    name: string,
    signal: AbortSignal | undefined,
    action: () => Promise<unknown>,
  ): Promise<unknown>;
  /** Releases what `begin` and `stage` acquired. Never rejects. */
  end?(isCommitted: boolean): Promise<unknown>;
  /** Whether a file or a symbolic link has this name. Rejects if no file can take the name. */
  has?(name: string): Promise<boolean>;
}

/** A directory whose existing files can be read and deleted. */
export interface EditableDirectory extends OutputDirectory {
  has(name: string): Promise<boolean>;
  /** Undefined if there is no such file. */
  readText(name: string): Promise<string | undefined>;
  /** Overwrites `copyName`. */
  copy(name: string, copyName: string): Promise<unknown>;
  /** Deletes a symbolic link, and not its target. A missing file is no error. */
  remove(name: string): Promise<unknown>;
}

export type FileWriter = (output: Output) => Task<unknown>;
