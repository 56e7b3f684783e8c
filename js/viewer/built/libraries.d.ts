export * from '../libraries.js';
