// Gives the names that the WGSL files declare a letter and at most a number, since browsers load that text.

/** A name, unless it is a member, an attribute, a directive or a path. */
const NAME = /#include .*|(?<![.@#\w])[A-Za-z]\w*/g;
const GLOBAL = /\b(?:fn|struct|alias|const|var<\w+>) ?(\w+)/g;
const LOCAL = /(?:\b(?:let|var|const)|#unroll) (\w+)|[(,)\n](\w+):/g;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** The backend's header refers to these. */
const KEPT = ['main', 'StoredKey', 'Unit'];
const DECLARED_MEMBER = String.raw`(?<=struct \w+\{(?:[^}]*,)?)\w+(?=:)`;
/** Swizzles, and the members of the subgroup library. */
const KEPT_MEMBER = /^([xyzw]+|[rgba]+|mask|rank|count|leader|last|local_index)$/;

/** @param {number} index */
const letter = (index) => LETTERS[index % 26] + (Math.floor(index / 26) || '');

/**
 * Splits minified code into functions, struct bodies and the rest. Only functions have locals.
 *
 * @param {string} code
 */
function piecesOf(code) {
  const pieces = [];
  const opening = /\bfn \w+(?=\()|(?<=\bstruct \w+)(?=\{)/g;
  let done = 0;
  for (let found = opening.exec(code); found; found = opening.exec(code)) {
    const start = found.index + found[0].length;
    let end = code.indexOf('{', start) + 1;
    for (let depth = 1; depth; end++) {
      if (end >= code.length)
        throw new Error(`The braces of "${found[0]}" do not match; keep its first line out of #if.`);
      depth += Number(code[end] === '{') - Number(code[end] === '}');
    }
    const text = code.slice(start, end);
    const locals = new Set([...text.matchAll(LOCAL)].map(([, name, parameter]) => name ?? parameter));
    pieces.push({ kind: 'outer', text: code.slice(done, start), locals: new Set() });
    pieces.push({ kind: found[0] ? 'function' : 'struct', text, locals: found[0] ? locals : new Set() });
    done = opening.lastIndex = end;
  }
  return [...pieces, { kind: 'outer', text: code.slice(done), locals: new Set() }];
}

/**
 * @param {string} code
 * @param {(name: string, locals: Set<string>) => string} rename
 */
function mapNames(code, rename) {
  return piecesOf(code)
    .map(({ kind, text, locals }) =>
      text.replace(NAME, (name, at) =>
        kind === 'struct' && text[at + name.length] === ':' ? name : rename(name, locals),
      ),
    )
    .join('');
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
 * @param {Map<string, string>} files Minified, by path.
 * @param {string[][]} kernels The paths of the files that make up each kernel.
 * @returns {Map<string, string>}
 */
export function shorten(files, kernels) {
  const [globals, kept] = [new Set(), new Set(KEPT)];
  for (const paths of kernels) {
    const code = paths.map((path) => files.get(path)).join('\n');
    const outer = piecesOf(code).filter(({ kind }) => kind === 'outer');
    const declared = new Set(outer.flatMap(({ text }) => [...text.matchAll(GLOBAL)].map(([, name]) => name)));
    // What one kernel declares, another may get from its header.
    mapNames(code, (name, locals) => {
      if (!locals.has(name)) (declared.has(name) ? globals : kept).add(name);
      return name;
    });
  }
  const names = [...globals].filter((name) => !kept.has(name));
  /** @type {(name: string, locals: Set<string>) => string} */
  const rename = (name, locals) => {
    const [global, local] = [names.indexOf(name), [...locals].indexOf(name)];
    if (global >= 0) return letter(global).toUpperCase();
    // A local that hides a name from outside keeps it, as the function may use both.
    return local < 0 || kept.has(name) ? name : letter(local);
  };
  const members = membersOf(kernels.flat().map((path) => files.get(path) ?? ''));
  return new Map([...files].map(([path, code]) => [path, mapMembers(mapNames(code, rename), members)]));
}
