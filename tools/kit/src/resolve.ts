// Preloaded by `run node`, so that a script in any folder can import the kit's packages.
import { type ResolveHook, register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

export const resolve: ResolveHook = (specifier, context, next) => {
  const outside = !context.parentURL?.startsWith(new URL('../../..', import.meta.url).href);
  const ours = /^(@vrdx\/|webgpu$)/.test(specifier);
  return next(specifier, outside && ours ? { ...context, parentURL: import.meta.url } : context);
};

if (isMainThread) register(import.meta.url);
