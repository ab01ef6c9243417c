export * from './format/index.js';
export * from './infer/index.js';
