// Gives the names that the WGSL files declare a letter and at most a number, since browsers load that text.

/** A directive, a name with any dot or at sign before it, a number, or one other character. */
const TOKEN = /#include [^\n]*|#\w+|[.@]?[A-Za-z_]\w*|\d\w*|./gs;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** The usual names of loop variables make like loops compress alike. */
const LOOP_LETTERS = 'zyxwvu';

/** The backend's header and the subgroup library refer to these. */
const KEPT = ['main', 'StoredKey', 'Unit', 'SgBuiltins'];
const DECLARED_MEMBER = String.raw`(?<=struct \w+\{(?:[^}]*,)?)\w+(?=:)`;
/** Swizzles, and the members of the subgroup library. */
const KEPT_MEMBER = /^([xyzw]+|[rgba]+|mask|rank|count|leader|last|local_index)$/;

/** @param {number} index */
const letter = (index) => LETTERS[index % 26] + (Math.floor(index / 26) || '');

/**
 * @param {(index: number) => string} nameOf
 * @param {Iterable<string | undefined>} taken
 */
function firstFree(nameOf, taken) {
  const used = new Set(taken);
  let index = 0;
  while (used.has(nameOf(index))) index++;
  return nameOf(index);
}

/**
 * Renames the parameters and variables of functions, and hands every other name to `outer`.
 *
 * @param {string} code Minified.
 * @param {(name: string, declared: boolean) => string} outer
 */
function mapNames(code, outer) {
  const tokens = code.match(TOKEN) ?? [];
  /** Innermost first. That of a `fn` or a `for` ends with its body. @type {{ opener: string, names: Map<string, string> }[]} */
  const scopes = [];
  /** A variable is not in scope in its own initializer. @type {(() => void) | undefined} */
  let pending;
  const find = (/** @type {string} */ name) => scopes.find(({ names }) => names.has(name))?.names.get(name);
  const blockOf = () => scopes.find(({ opener }) => opener !== '#if');

  /** @type {(name: string, loop: boolean) => string} */
  const declare = (name, loop) => {
    const { names } = blockOf() ?? scopes[0];
    const taken = scopes.flatMap((scope) => [...scope.names.values()]);
    // Both sides of an `#if` may declare it.
    const short = names.get(name) ?? firstFree((i) => (loop && LOOP_LETTERS[i]) || letter(i), taken);
    names.set(`declaring ${name}`, short);
    pending = () => names.set(name, short);
    return short;
  };
  const settle = () => {
    pending?.();
    pending = undefined;
  };

  const renamed = tokens.map((token, i) => {
    const [before, opener] = [tokens[i - (tokens[i - 1] === ' ' ? 2 : 1)], blockOf()?.opener];
    if (['fn', 'for', 'struct', '{', '#if', '#unroll'].includes(token)) {
      scopes.unshift({ opener: token === '{' && opener === 'struct' ? 'members' : token, names: new Map() });
    } else if (token === '}' || token === '#end') {
      const closed = scopes.shift()?.opener;
      if (!closed || closed.startsWith('#') !== (token === '#end')) {
        throw new Error(`A brace and a directive cross before "${tokens.slice(i, i + 30).join('')}".`);
      }
      if (token === '}' && ['fn', 'for', 'struct'].includes(scopes[0]?.opener)) scopes.shift();
    } else if (token === ';') settle();
    if (!/^[A-Za-z]/.test(token) || (opener === 'members' && tokens[i + 1] === ':')) return token;

    const isVariable = opener && ['let', 'var', 'const'].includes(before);
    if (isVariable) return declare(token, opener === 'for');
    if (before === '#unroll' || (opener === 'fn' && tokens[i + 1] === ':')) {
      const short = declare(token, before === '#unroll');
      settle();
      return short;
    }
    const isGlobal =
      ['fn', 'struct', 'alias', 'const'].includes(before) || (before === '>' && tokens[i - 4] === 'var');
    return find(token) ?? outer(token, isGlobal);
  });
  return renamed.join('');
}

/** @param {string[]} codes */
function membersOf(codes) {
  const names = codes.join('').match(new RegExp(DECLARED_MEMBER, 'g')) ?? [];
  return [...new Set(names)].filter((name) => !KEPT_MEMBER.test(name));
}

/**
 * @param {string} code
 * @param {string[]} members
 */
function mapMembers(code, members) {
  return code.replace(new RegExp(`${DECLARED_MEMBER}|(?<!parameters)(?<=[\\w)\\]])\\.\\w+`, 'g'), (found) => {
    const name = found.replace('.', '');
    return members.includes(name) ? found.replace(name, letter(members.indexOf(name))) : found;
  });
}

/**
 * The most used get the shortest names, and those that never meet in a kernel may share one.
 *
 * @param {Map<string, string>} files
 * @param {string[][]} kernels
 */
function globalNames(files, kernels) {
  const kept = new Set(KEPT);
  /** @type {Map<string, Set<string>[]>} */
  const companies = new Map();
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const paths of kernels) {
    const [declared, used] = [new Set(), new Set()];
    for (const path of paths) {
      mapNames(files.get(path) ?? '', (name, declares) => {
        (declares ? declared : used).add(name);
        return name;
      });
    }
    // What one kernel declares, another may get from its header.
    for (const name of used) if (!declared.has(name)) kept.add(name);
    for (const name of declared) companies.set(name, [...(companies.get(name) ?? []), declared]);
  }
  for (const code of files.values()) {
    mapNames(code, (name) => {
      uses.set(name, (uses.get(name) ?? 0) + 1);
      return name;
    });
  }
  /** @type {Map<string, string>} */
  const names = new Map();
  const renamed = [...companies.keys()].filter((name) => !kept.has(name));
  for (const name of renamed.sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0))) {
    const taken = (companies.get(name) ?? []).flatMap((company) =>
      [...company].map((other) => names.get(other)),
    );
    names.set(
      name,
      firstFree((i) => letter(i).toUpperCase(), taken),
    );
  }
  return names;
}

/**
 * @param {Map<string, string>} files Minified, by path.
 * @param {string[][]} kernels The paths of the files that make up each kernel.
 * @returns {Map<string, string>}
 */
export function shorten(files, kernels) {
  const names = globalNames(files, kernels);
  const members = membersOf(kernels.flat().map((path) => files.get(path) ?? ''));
  const shortened = (/** @type {string} */ code) => mapNames(code, (name) => names.get(name) ?? name);
  return new Map([...files].map(([path, code]) => [path, mapMembers(shortened(code), members)]));
}

/**
 * Drops the includes, and writes the other directives as the WebGPU backend reads them:
 * `?NAME yes"no$` and `#j COUNT body$`. WGSL has no use for these characters.
 *
 * @param {string} code Minified.
 */
export function shortenDirectives(code) {
  return code
    .replace(/#include .*/g, '')
    .replace(/#if (\w+)/g, '?$1 ')
    .replace(/#unroll (\w+ \w+)/g, '#$1 ')
    .replaceAll('#else', '"')
    .replaceAll('#end', '$$')
    .replaceAll('\n', '');
}
