// For experiments: scripts that the kit runs import these.
export { type Contest, compileAhead, runContest } from './contest.js';
export { backendNamed, closeDevices } from './devices.js';
export { formatResults, type Result } from './result.js';
