import { createThreeSorter } from '@vrdx/three';
import { Fn, instanceIndex, positionGeometry, storage, vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';

const WIDTH = 64;

/** A scene of one row of pixels. Instance i paints pixel i, with `order[i] + 1` as its red byte. */
function createStrip(renderer: THREE.WebGPURenderer, attribute: THREE.StorageBufferAttribute) {
  const order = storage(attribute, 'uint', WIDTH).toReadOnly();
  const material = new THREE.NodeMaterial();
  const x = positionGeometry.x.add(0.5).add(instanceIndex.toFloat());
  material.vertexNode = vec4(x.mul(2 / WIDTH).sub(1), positionGeometry.y.mul(2), 0.5, 1);
  const red = order.element(instanceIndex).toFloat().add(1).div(255).toVarying();
  material.fragmentNode = vec4(red, 0, 0, 1);
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), material);
  Object.assign(mesh, { count: WIDTH, frustumCulled: false });
  const target = new THREE.RenderTarget(WIDTH, 1);
  return {
    order,
    geometry: mesh.geometry,
    /** The indices that were drawn, from left to right. */
    async draw() {
      renderer.setRenderTarget(target);
      renderer.render(mesh, new THREE.OrthographicCamera());
      const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, 1);
      return [...pixels].filter((byte, i) => i % 4 === 0 && byte).map((byte) => byte - 1);
    },
  };
}

/** A renderer that makes its own device, and attributes that no node has used. */
async function setUp(depths: number[], options = {}) {
  const renderer = new THREE.WebGPURenderer();
  const sorter = await createThreeSorter(renderer, {
    keyType: 'f32',
    maxCount: WIDTH,
    values: 'indices',
    order: 'descending',
    ...options,
  });
  const keys = new THREE.StorageBufferAttribute(Float32Array.from(depths), 1);
  const values = new THREE.StorageInstancedBufferAttribute(new Uint32Array(WIDTH), 1);
  return { renderer, sorter, keys, values, strip: createStrip(renderer, values) };
}

Object.assign(window, { THREE, Fn, instanceIndex, storage, createThreeSorter, setUp });
