import { expect, test } from 'vitest';
import { usePage } from '../../../apps/web/test/page.ts';

const open = usePage(new URL('page', import.meta.url));

/** 64 depths of both signs, with ties. */
const depthsOf = (step) => Array.from({ length: 64 }, (_, i) => ((i * step) % 41) - 20);
const farthestFirst = (depths) => [...depths.keys()].sort((a, b) => depths[b] - depths[a]);

test('the first frame is sorted, and so is each after an attribute is updated, disposed or replaced', async () => {
  const frames = [7, 11, 13, 17].map(depthsOf);
  const page = await open();
  const drawn = await page.evaluate(async ([first, updated, disposed, replaced]) => {
    let { sorter, keys, values, strip } = await setUp(first);
    const drawn = [];
    const frame = async () => {
      sorter.sort({ keys, values, count: 64 });
      drawn.push(await strip.draw());
    };
    await frame();

    keys.array.set(updated);
    keys.needsUpdate = true;
    await frame();

    keys.array.set(disposed);
    keys.dispose();
    values.dispose();
    await frame();

    keys = new THREE.StorageInstancedBufferAttribute(Float32Array.from(replaced), 1);
    values = new THREE.StorageBufferAttribute(new Uint32Array(64), 1);
    strip.order.value = values;
    await frame();
    return drawn;
  }, frames);
  expect(drawn).toEqual(frames.map(farthestFirst));
});

test('keys and an indirect count come from a compute node, even if the sort saw them first', async () => {
  const depths = depthsOf(7);
  const page = await open();
  const drawn = await page.evaluate(async (depths) => {
    const { renderer, sorter, keys, values, strip } = await setUp(depths);
    const indirect = new THREE.IndirectStorageBufferAttribute(Uint32Array.of(6, 0, 0, 0, 0), 5);
    strip.geometry.setIndirect(indirect);
    const count = { attribute: indirect, index: 1 };
    sorter.sort({ keys, values, count });
    const none = await strip.draw();

    const cull = Fn(() => {
      storage(keys, 'float', 64).element(instanceIndex).mulAssign(-1);
      storage(indirect, 'uint', 5).element(1).assign(40);
    });
    renderer.compute(cull().compute(64));
    sorter.sort({ keys, values, count });
    return [none, await strip.draw()];
  }, depths);
  expect(drawn).toEqual([[], farthestFirst(depths.slice(0, 40).map((depth) => -depth))]);
});

test('segments, their number and the scratch are attributes too', async () => {
  const depths = depthsOf(7);
  const page = await open();
  const drawn = await page.evaluate(async (depths) => {
    const { sorter, keys, values, strip } = await setUp(depths, { maxSegments: 2, scratch: 'caller' });
    const [segments, number, scratch] = [[0, 24, 64], [9, 2], sorter.storageRequirements.size / 4].map(
      (words) => new THREE.StorageBufferAttribute(new Uint32Array(words), 1),
    );
    sorter.sort({
      keys,
      values,
      count: 64,
      segments,
      segmentCount: { attribute: number, index: 1 },
      scratch,
    });
    return strip.draw();
  }, depths);
  expect(drawn).toEqual([
    ...farthestFirst(depths.slice(0, 24)),
    ...farthestFirst(depths.slice(24)).map((index) => 24 + index),
  ]);
});

test('16-bit keys are sorted where they are packed, and refused where three.js would widen them', async () => {
  const depths = depthsOf(7);
  const page = await open();
  const { error, drawn } = await page.evaluate(async (depths) => {
    const { sorter, values, strip } = await setUp([], { keyType: 'i16' });
    const sort = async (array) =>
      sorter.sort({ keys: new THREE.StorageBufferAttribute(array, 1), values, count: 64 });
    const narrow = Int16Array.from(depths);
    const error = await sort(narrow).catch(({ code, message }) => `${code} ${message}`);
    await sort(new Uint32Array(narrow.buffer));
    return { error, drawn: await strip.draw() };
  }, depths);
  expect(error).toMatch(/^INVALID_ARGUMENT .*pack two in each word/);
  expect(drawn).toEqual(farthestFirst(depths));
});

test('a wrong call says what to pass, and the next frame is right', async () => {
  const depths = depthsOf(7);
  const page = await open();
  const { errors, drawn } = await page.evaluate(async (depths) => {
    const { renderer, sorter, keys, values, strip } = await setUp(depths);
    const errors = [];
    const attempt = async (call) => {
      try {
        await call();
      } catch ({ code, message }) {
        errors.push(`${code} ${message}`);
      }
    };
    await attempt(() => createThreeSorter(renderer.domElement, {}));
    await attempt(() => createThreeSorter(renderer, { keyType: 'f32', maxCount: 1, backwards: true }));
    for (const wrong of [
      { keys: undefined },
      { keys: new THREE.BufferAttribute(new Float32Array(64), 1) },
      { values: strip.order },
      { values: values.clone().setUsage(THREE.DynamicDrawUsage) },
      { values: new THREE.StorageBufferAttribute(new Uint32Array(8), 1) },
      { count: values },
      { count: { attribute: values } },
      { timestampWrites: {} },
    ]) {
      await attempt(() => sorter.sort({ keys, values, count: 64, ...wrong }));
    }
    sorter.sort({ keys, values, count: 64 });
    const drawn = await strip.draw();
    sorter.destroy();
    await attempt(() => sorter.sort({ keys, values, count: 64 }));
    return { errors, drawn };
  }, depths);
  expect(errors).toEqual(
    [
      /^INVALID_ARGUMENT renderer .*WebGPURenderer/,
      /^INVALID_OPTION .*'backwards'/,
      /^INVALID_ARGUMENT keys is undefined; pass a Storage/,
      /^INVALID_ARGUMENT keys is a plain attribute/,
      /^INVALID_ARGUMENT values is a node.*\.value/,
      /^INVALID_ARGUMENT values has DynamicDrawUsage/,
      /^BUFFER_TOO_SMALL values/,
      /^INVALID_ARGUMENT count .*\{ attribute, index \}/,
      /^INVALID_ARGUMENT count\.index/,
      /^INVALID_ARGUMENT querySet/,
      /^DESTROYED/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(drawn).toEqual(farthestFirst(depths));
});

test('a renderer that falls back to WebGL is refused, with the cause', async () => {
  const page = await open(/WebGPU is not available, running under WebGL2/);
  const error = await page.evaluate(() => {
    GPU.prototype.requestAdapter = async () => null;
    return setUp([]).catch(({ code, message }) => `${code} ${message}`);
  });
  expect(error).toMatch(/^UNSUPPORTED .*WebGL fallback.*browser with WebGPU/);
});
