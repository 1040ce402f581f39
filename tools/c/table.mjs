// Writes the plans of any operation as lists of words, in the layout that c/src/table.h declares.
import * as expressions from '../../packages/core/dist/plan/expression.js';
import { bindingsOf } from '../../packages/core/dist/plan/kernel.js';
import { specialized } from '../shaders/glsl.mjs';

/**
 * @typedef {expressions.Expression} Expression
 * @typedef {import('../../packages/core/dist/plan/plan.js').Plan} Plan
 * @typedef {import('../../packages/core/dist/plan/kernel.js').Kernel} Kernel
 * @typedef {{ offset: Expression, size: Expression }} Region
 */

const { add, divideUp, highest, max, multiply, variable } = expressions;
const build = /** @type {Record<string, (...operands: Expression[]) => Expression>} */ (
  /** @type {unknown} */ (expressions)
);

export const OPERATORS =
  'add subtract multiply divide divideUp min max atLeast select bitLength powerOfTwo'.split(' ');
export const ALIGNMENT = 256;
/** The caller's storage starts with a copy of the count. The state follows it, and then the scratch. */
const STATE_START = ALIGNMENT;
const ABSENT = 0xff;

/** @type {(names: string[], name: string) => number} */
function indexIn(names, name) {
  if (!names.includes(name)) throw new Error(`The C library does not know ${name}; it has ${names}.`);
  return names.indexOf(name);
}

/**
 * The expression for counts from `lowest` on.
 *
 * @type {(expression: Expression, lowest: number, known: Map<Expression, Expression>) => Expression}
 */
function narrowed(expression, lowest, known) {
  if (typeof expression === 'number') return expression;
  if ('variable' in expression) {
    return expression.variable === 'count' ? variable('count', lowest, expression.high) : expression;
  }
  const result =
    known.get(expression) ??
    build[expression.operator](...expression.operands.map((each) => narrowed(each, lowest, known)));
  known.set(expression, result);
  return result;
}

/**
 * A plan sizes its scratch for `maxCount`, and here it also serves callers who allocate for less. So arrays of items
 * shrink with the count, and each region starts after all those that the plan puts below it.
 *
 * @param {Plan} plan
 * @param {Plan['steps']} steps
 * @param {number} maxCount
 */
function layOut(plan, steps, maxCount) {
  const start = STATE_START + Math.ceil(plan.stateSize / ALIGNMENT) * ALIGNMENT;
  /** @type {Map<string, { from: number, bytes: number, ofItems: boolean }>} */
  const planned = new Map();
  for (const { kernel, bindings } of steps) {
    const declared = bindingsOf(plan.kernels[kernel].declaration, plan.kernels[kernel].constants);
    for (const [i, { buffer, offset, size }] of bindings.entries()) {
      if (buffer !== 'scratch') continue;
      const [bytes, key] = [highest(size), `${offset} ${highest(size)}`];
      const ofItems = !!declared[i][1].long && bytes % maxCount === 0 && planned.get(key)?.ofItems !== false;
      planned.set(key, { from: offset, bytes, ofItems });
    }
  }
  /** @type {Map<string, Region & { end: Expression, plannedEnd: number }>} */
  const regions = new Map();
  for (const [key, { from, bytes, ofItems }] of [...planned].sort(([, a], [, b]) => a.from - b.from)) {
    const below = [...regions.values()].filter(({ plannedEnd }) => plannedEnd <= from);
    const offset = below.map(({ end }) => end).reduce(max, start);
    const size = ofItems ? multiply(variable('count', 0, maxCount), bytes / maxCount) : bytes;
    const end = add(offset, multiply(divideUp(size, ALIGNMENT), ALIGNMENT));
    regions.set(key, { offset, size, end, plannedEnd: from + bytes });
  }
  return { regions, size: [...regions.values()].map(({ end }) => end).reduce(max, start) };
}

/**
 * Straight-line code over slots: first the variables, then the operations' results, with the numbers among them.
 * Plans that differ only in their numbers get the same code.
 *
 * @param {string[]} variables
 */
function createProgram(variables) {
  /** @type {[number[], number[], Map<Expression, number>, Map<string, number>]} */
  const [code, numbers, seen, slots] = [[], [], new Map(), new Map()];
  /** @type {(key: string, words: () => number[]) => number} */
  const instruction = (key, words) => {
    if (!slots.has(key)) {
      slots.set(key, variables.length + slots.size);
      code.push(...words());
    }
    return /** @type {number} */ (slots.get(key));
  };
  /** @type {(operator: string, operands: Expression[]) => number} */
  const operation = (operator, operands) => {
    const [a, b = 0, c = 0] = operands.map(slotOf);
    return instruction(`${operator} ${a} ${b} ${c}`, () => [indexIn(OPERATORS, operator), a, b, c]);
  };
  /** @type {(number: number) => number} */
  const numberSlot = (number) =>
    instruction(`${number}`, () => {
      numbers.push(number >>> 0);
      return [OPERATORS.length, numbers.length - 1, Math.floor(number / 2 ** 32) >>> 0, 0];
    });
  /** @type {(expression: Expression) => number} */
  function slotOf(expression) {
    if (typeof expression === 'number') return numberSlot(expression);
    if ('variable' in expression) return indexIn(variables, expression.variable);
    const slot = seen.get(expression) ?? operation(expression.operator, [...expression.operands]);
    seen.set(expression, slot);
    return slot;
  }
  return { code, numbers, slotOf, length: () => variables.length + slots.size };
}

/**
 * @param {object} operation
 * @param {string[]} operation.buffers The caller's arrays.
 * @param {string[]} operation.settings Kernel parameters that the library sets itself, so that no plan depends on them.
 */
export function createTable({ buffers, settings }) {
  const variables = ['count', 'count.given', 'seed', ...settings];
  /** The first word is for the root. */
  const words = [0];
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {Map<string, Kernel>} */
  const modules = new Map();
  const most = { slots: 0, bindings: 0 };

  /** @type {(...fields: number[]) => number} Equal records are stored once. */
  const record = (...fields) => {
    const key = fields.join();
    if (!known.has(key)) known.set(key, words.push(...fields) - fields.length);
    return /** @type {number} */ (known.get(key));
  };
  /** @type {(items: number[]) => number} */
  const list = (items) => record(items.length, ...items);

  /** @param {Kernel} kernel */
  const addKernel = (kernel) => {
    const { declaration, constants, usesSubgroups } = kernel;
    const key = `${declaration.shaders.folder}/${declaration.name} ${usesSubgroups}`;
    modules.set(key, kernel);
    const values = specialized(declaration).flatMap((name) => constants[name] ?? []);
    return record([...modules.keys()].indexOf(key), Number(usesSubgroups), list(values));
  };

  /** @type {(plan: Plan, lowest: number, maxCount: number) => number} With only what these counts run. */
  const addPlan = (plan, lowest, maxCount) => {
    const narrowedOnes = new Map();
    const steps = plan.steps.filter(({ when }) => narrowed(when, lowest, narrowedOnes) !== 0);
    const kernels = [...new Set(steps.map(({ kernel }) => kernel))];
    const { regions, size } = layOut(plan, steps, maxCount);
    const { code, numbers, slotOf, length } = createProgram([...variables, 'count.word']);

    /** @param {Plan['steps'][0]['bindings'][0]} binding */
    const bindingWords = ({ buffer, offset, size }) => {
      if (buffer === 'count') return [0, slotOf(0), slotOf(4)];
      if (buffer === 'state') return [0, slotOf(STATE_START + offset), slotOf(size)];
      if (buffer !== 'scratch') return [1 + indexIn(buffers, buffer), slotOf(offset), slotOf(size)];
      const region = /** @type {Region} */ (regions.get(`${offset} ${highest(size)}`));
      return [0, slotOf(region.offset), slotOf(region.size)];
    };
    const stepRecords = steps.map(({ when, kernel, parameters, bindings, workgroups, indirect }) => {
      const { declaration, constants } = plan.kernels[kernel];
      const present = bindingsOf(declaration, constants).map(([name]) => name);
      const bound = Object.keys(declaration.bindings).map((name) =>
        present.includes(name) ? bindingWords(bindings[present.indexOf(name)]) : [ABSENT, 0, 0],
      );
      most.bindings = Math.max(most.bindings, bound.length);
      const given = declaration.parameters.map((name, i) =>
        settings.includes(name) ? variables.indexOf(name) : slotOf(parameters[i]),
      );
      return record(
        ...[slotOf(when), kernels.indexOf(kernel), slotOf(workgroups), slotOf(indirect?.when ?? 0)],
        ...[STATE_START + (indirect?.offset ?? 0), list(given), list(bound.flat())],
      );
    });
    const storage = slotOf(size);
    most.slots = Math.max(most.slots, length());
    const kernelRecords = kernels.map((kernel) => addKernel(plan.kernels[kernel]));
    const program = record(list(code), list(stepRecords), storage);
    return record(maxCount, program, list(numbers), list(kernelRecords));
  };

  return { words, record, list, addPlan, modules, most, variables: [...variables, 'count.word'] };
}
