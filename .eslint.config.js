import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['wasm/*.js', 'js/**/built/', '.build/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      // Every implementation of a Task is a generator, whether or not it has to wait.
      'require-yield': 'off',
    },
  },
];
