import type { KeyType, Order, ValueMode } from '@vrdx/core';

export interface Flavour {
  readonly keyType: KeyType;
  readonly values: ValueMode;
  readonly order: Order;
}

/** The flavours that share compiled kernels. Compiling is most of a run's time, so cases are grouped by it. */
export interface Variant {
  readonly name: string;
  readonly flavours: readonly Flavour[];
  readonly width: 32 | 64;
  readonly float: boolean;
}

function variant(width: 32 | 64, float: boolean, pairs: boolean): Variant {
  const keyTypes: KeyType[] = float ? [`f${width}`] : [`u${width}`, `i${width}`];
  const modes: ValueMode[] = pairs ? ['indices', 'u32'] : ['none'];
  const orders: Order[] = ['ascending', 'descending'];
  return {
    name: `${float ? 'float' : 'int'}${width}-${pairs ? 'pairs' : 'keys'}`,
    flavours: keyTypes.flatMap((keyType) =>
      modes.flatMap((values) => orders.map((order) => ({ keyType, values, order }))),
    ),
    width,
    float,
  };
}

export const VARIANTS: readonly Variant[] = ([32, 64] as const).flatMap((width) =>
  [false, true].flatMap((float) => [false, true].map((pairs) => variant(width, float, pairs))),
);
