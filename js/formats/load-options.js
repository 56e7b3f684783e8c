// The options of the async reading calls, which also take those that only one format has.
import { READ_RULES } from './options.js';
import { TEXT_RULES } from './text/options.js';

export const FORMAT_READ_RULES = TEXT_RULES;
export const LOAD_RULES = { ...READ_RULES, ...FORMAT_READ_RULES };
