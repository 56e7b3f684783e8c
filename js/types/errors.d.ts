// Errors.

export type ErrorCode =
  | 'format'
  | 'truncated'
  | 'checksum'
  | 'unsupported'
  | 'not-found'
  | 'range'
  | 'limit'
  | 'argument'
  | 'io';

/** Advice as plain words, options and calls in turn, so that a command or a page can use its own terms. */
export type Hint = Array<
  string | { option: string; value?: string | number | boolean } | { call: string }
>;

/** Every failure but an abort, which rejects with its signal's reason. */
export class NpyError extends Error {
  constructor(code: ErrorCode, message: string, options?: { cause?: unknown });
  readonly name: 'NpyError';
  readonly code: ErrorCode;
  /** The cause alone. `message` adds the call, the file, the array and the advice. */
  readonly reason: string;
  readonly file?: string;
  readonly member?: string;
  readonly hint: Hint | undefined;
}
