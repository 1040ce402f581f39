// Whatever in a plan depends on the call is an integer expression, so that a plan stays data.

/** Each is monotone in each operand. None needs more than signed 64-bit integers. */
const OPERATORS = {
  add: (a: number, b: number) => a + b,
  subtract: (a: number, b: number) => a - b,
  multiply: (a: number, b: number) => a * b,
  divide: (a: number, b: number) => Math.floor(a / b),
  divideUp: (a: number, b: number) => Math.ceil(a / b),
  min: Math.min,
  max: Math.max,
  atLeast: (a: number, b: number) => Number(a >= b),
  select: (condition: number, yes: number, no: number) => (condition ? yes : no),
  bitLength: (a: number) => (a > 0 ? a.toString(2).length : 0),
  powerOfTwo: (a: number) => 2 ** a,
};

type Operator = keyof typeof OPERATORS;

/** No value lies outside these. They may be loose. */
interface Bounds {
  readonly low: number;
  readonly high: number;
}

export type Expression =
  | number
  | (Bounds & { readonly variable: string })
  | (Bounds & { readonly operator: Operator; readonly operands: readonly Expression[] });

/** The value of each variable in one call. Those of an argument that the call leaves out are absent, and 0. */
export type Facts = Readonly<Record<string, number>>;

export const lowest = (of: Expression): number => (typeof of === 'number' ? of : of.low);
export const highest = (of: Expression): number => (typeof of === 'number' ? of : of.high);

export function variable(name: string, low: number, high: number): Expression {
  return low === high ? low : { variable: name, low, high };
}

function apply(operator: Operator, values: readonly number[]): number {
  return (OPERATORS[operator] as (...values: number[]) => number)(...values);
}

export function evaluate(expression: Expression, facts: Facts): number {
  if (typeof expression === 'number') return expression;
  if ('variable' in expression) return facts[expression.variable] ?? 0;
  const values = expression.operands.map((operand) => evaluate(operand, facts));
  return apply(expression.operator, values);
}

/** An expression whose bounds meet becomes a number. That is how a plan drops the steps that cannot run. */
function operation(operator: Operator, ...operands: Expression[]): Expression {
  if (operator.startsWith('divide') && lowest(operands[1]) < 1) throw new Error('A divisor may be 0');
  let [low, high] = [Infinity, -Infinity];
  for (let corner = 0; corner < 2 ** operands.length; corner++) {
    const values = operands.map((operand, i) => ((corner >> i) & 1 ? highest : lowest)(operand));
    const value = apply(operator, values);
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low === high ? low : { operator, operands, low, high };
}

type Binary = (a: Expression, b: Expression) => Expression;

export const add: Binary = (a, b) => operation('add', a, b);
export const subtract: Binary = (a, b) => operation('subtract', a, b);
export const multiply: Binary = (a, b) => operation('multiply', a, b);
/** Rounds down. The divisor's bounds must exclude 0: where they do not, use `max(1, divisor)`. */
export const divide: Binary = (a, b) => operation('divide', a, b);
export const divideUp: Binary = (a, b) => operation('divideUp', a, b);
export const min: Binary = (a, b) => operation('min', a, b);
export const max: Binary = (a, b) => operation('max', a, b);
export const bitLength = (a: Expression): Expression => operation('bitLength', a);
export const powerOfTwo = (a: Expression): Expression => operation('powerOfTwo', a);

// Conditions are 0 or 1.
export const atLeast: Binary = (a, b) => operation('atLeast', a, b);
export const atMost: Binary = (a, b) => atLeast(b, a);
export const both: Binary = (a, b) => (a === 1 ? b : b === 1 ? a : min(a, b));
export const not = (condition: Expression): Expression => subtract(1, condition);

export function select(condition: Expression, yes: Expression, no: Expression): Expression {
  if (typeof condition === 'number') return condition ? yes : no;
  return operation('select', condition, yes, no);
}
