import { refuse, show } from '@vrdx/core/internal';

/** Keeps the state of a device's objects out of the caller's reach, and tells them from all others. */
export interface Registry<Public, State> {
  add(object: Public, state: State): Public;
  /** Throws unless `value` is one of them and has not ended. */
  stateOf(value: unknown, name: string): State;
}

export interface Lifetime {
  ended?: 'destroyed' | 'submitted';
}

export function createRegistry<Public extends object, State extends Lifetime>(
  factory: string,
): Registry<Public, State> {
  const states = new WeakMap<object, State>();
  return {
    add(object, state) {
      states.set(object, state);
      return Object.freeze(object);
    },
    stateOf(value, name) {
      const state = states.get(value as object);
      if (!state)
        refuse('INVALID_ARGUMENT', `${name} is ${show(value)}; use one from this device's ${factory}`);
      if (state.ended)
        refuse('DESTROYED', `${name} was already ${state.ended}; use a new one from ${factory}`);
      return state;
    },
  };
}
