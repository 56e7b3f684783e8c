// The viewer's entry point for Node and Deno, where a string is a path.
import '../node.js';

export * from './index.js';
