// A plain `require` works in every Node 20, and a bundler inlines it.
const version: string = require('../package.json').version;

export = version;
