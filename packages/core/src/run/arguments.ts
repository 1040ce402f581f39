import type { BufferRange, RunnerBackend } from '../backend.js';
import { checkWhole, checkWithin, refuse, show } from '../checks.js';
import { evaluate, type Facts } from '../plan/expression.js';
import type { Argument } from '../plan/plan.js';
import type { Ranges } from './launches.js';

const overlap = (a: BufferRange, b: BufferRange): boolean =>
  a.buffer === b.buffer && Math.max(a.offset, b.offset) < Math.min(a.offset + a.size, b.offset + b.size);

/** All that the checks see of a call's arguments, by value: a caller may change a reference between calls. */
export function signatureOf(
  declared: Readonly<Record<string, Argument>>,
  given: Readonly<Record<string, unknown>>,
): unknown[] {
  const signature: unknown[] = [];
  for (const name in given) {
    const value = Object(given[name]);
    // A typed array has a buffer too, and a field for each item. The checks refuse it.
    if ('buffer' in value && !ArrayBuffer.isView(value)) {
      const fields = Object.keys(value).filter((field) => value[field] !== undefined);
      signature.push(
        `${fields}`,
        value.buffer,
        value.offset,
        value.size,
        value[declared[name]?.field ?? 'size'],
      );
    } else signature.push(0, given[name]);
  }
  return signature;
}

/** Finds the caller's buffers, and checks that a call with this count, or bound on it, stays inside them. */
export function checkArguments(
  backend: RunnerBackend,
  declared: Readonly<Record<string, Argument>>,
  call: Readonly<Record<string, unknown>>,
  count: number,
  numbers?: Facts,
): { facts: Facts; ranges: Ranges } {
  const { alignment, bindingSize } = backend.info.limits;
  const facts: Record<string, number> = { count, ...numbers };
  const claimed: Ranges = {};
  const ranges: Ranges = {};

  for (const [name, argument] of Object.entries(declared)) {
    if (argument.optional && call[name] === undefined && call[argument.with ?? name] === undefined) continue;
    const reference = 'buffer' in Object(call[name]) ? Object(call[name]) : { buffer: call[name] };
    const buffer = backend.checkBuffer(reference.buffer, name);
    const fields = ['buffer', 'offset', 'size'].concat(argument.field ?? []);
    for (const [field, value] of Object.entries(reference)) {
      if (value !== undefined && !fields.includes(field)) {
        refuse('INVALID_ARGUMENT', `${name} has no field ${show(field)}; use ${fields.join(', ')}`);
      }
    }
    if (argument.field) {
      const path = `${name}.${argument.field}`;
      facts[path] = checkWithin(reference[argument.field], path, 1, 2 ** 32 - 1, 'INVALID_ARGUMENT');
    }
    const { offset = 0 } = reference;
    const step = argument.word ? 4 : alignment;
    if (checkWhole(offset, `${name}.offset`) % step) {
      refuse('MISALIGNED_OFFSET', `${name}.offset is ${offset}; use a multiple of ${step}`);
    }
    const { size: span = Math.max(0, buffer.size - offset) } = reference;
    const before = offset % alignment;
    facts[`${name}.given`] = 1;
    facts[`${name}.size`] = checkWhole(span, `${name}.size`);
    facts[`${name}.word`] = before / 4;

    const size = evaluate(argument.size, facts);
    if (size > span || offset + span > buffer.size) {
      const why =
        typeof argument.size === 'number'
          ? ''
          : ` (${call.count ? 'a count on the GPU can reach maxCount,' : 'count is'} ${count})`;
      const has = reference.size === undefined ? '' : `its size is ${span}, `;
      refuse(
        'BUFFER_TOO_SMALL',
        `${name} needs ${size} bytes from offset ${offset}${why}, ${has}and its buffer has ${buffer.size}; give it more room`,
      );
    }
    if (size > bindingSize && name !== 'scratch') {
      refuse(
        'INVALID_ARGUMENT',
        `${name} spans ${size} bytes, and this device binds ${bindingSize}; give it a size`,
      );
    }
    for (const [otherName, other] of Object.entries(claimed)) {
      if (!overlap(other, { buffer, offset, size })) continue;
      if (otherName === argument.mayBe && other.offset === offset) facts[`${name}.same`] = 1;
      else {
        refuse(
          'OVERLAPPING_BUFFERS',
          `${name} (bytes ${offset} to ${offset + size}) overlaps ${otherName} (${other.offset} to ${other.offset + other.size}) in one buffer; move one of them`,
        );
      }
    }
    claimed[name] = { buffer, offset, size };
    ranges[name] = { buffer, offset: offset - before, size: before + size };
  }
  const arrays = Object.keys(ranges).filter((name) => !declared[name].word);
  for (const [name, range] of Object.entries(ranges)) {
    facts[`${name}.apart`] = Number(!arrays.some((other) => overlap(range, ranges[other])));
  }
  return { facts, ranges };
}
