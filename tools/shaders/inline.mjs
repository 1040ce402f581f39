// Pastes the WGSL functions that are marked `#inline` into their callers. Dawn clamps every index of a workgroup array,
// unless it can bound the index within one function.
import { filesOf, minify } from './sources.mjs';

const INLINE = /#inline\nfn (\w+)\((.*?)\)[^{]*\{(return )?(.*?);\}/g;

/**
 * The arguments of the call whose bracket opens at `at`, and where the call ends.
 *
 * @param {string} code
 * @param {number} at
 */
function argumentsAt(code, at) {
  const list = [''];
  let end = at + 1;
  for (let depth = 0; depth || code[end] !== ')'; end++) {
    depth += Number(code[end] === '(') - Number(code[end] === ')');
    if (code[end] === ',' && !depth) list.push('');
    else list[list.length - 1] += code[end];
  }
  return { list, end: end + 1 };
}

/**
 * Brackets an expression, unless it is one word or has a place of its own between `before` and `after`.
 *
 * @type {(code: string, before: string, after: string) => string}
 */
const bracketed = (code, before, after) =>
  /^\w+$/.test(code) || /^[([,=][)\],;]$/.test(before + after) ? code : `(${code})`;

/**
 * The minified text of a file, with the functions that it or its includes mark pasted in. Each has one statement.
 *
 * @param {string} path
 */
export function inlined(path) {
  const files = [...filesOf('wgsl', [path]).values()].map(minify);
  const marked = new Map([...files.join('\n').matchAll(INLINE)].map(([, name, ...rest]) => [name, rest]));
  const call = new RegExp(`\\b(${[...marked.keys()].join('|') || '$.'})\\(`);
  let code = files[0].replace(INLINE, '');
  for (let found = call.exec(code); found; found = call.exec(code)) {
    const [parameters, , body] = marked.get(found[1]) ?? [];
    const names = parameters.split(',').map((each) => each.split(':')[0]);
    const { list, end } = argumentsAt(code, found.index + found[1].length);
    const pasted = body.replace(/\w+/g, (word, at) =>
      names.includes(word)
        ? bracketed(list[names.indexOf(word)], body[at - 1], body[at + word.length])
        : word,
    );
    const isCall = /^\w+\(/.test(body) && argumentsAt(body, body.indexOf('(')).end === body.length;
    const whole = isCall ? pasted : bracketed(pasted, code[found.index - 1], code[end]);
    code = code.slice(0, found.index) + whole + code.slice(end);
  }
  return code;
}
