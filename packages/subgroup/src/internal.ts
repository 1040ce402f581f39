// Shared by the vrdx packages, which are versioned together. Not a public interface.
export { matchSourceWgsl } from './wgsl/match.js';
