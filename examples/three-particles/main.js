// Translucent particles in three.js, drawn from back to front. Drag to orbit.
import { createThreeSorter } from '@vrdx/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { color, Fn, float, instancedArray, instanceIndex, mix, uniform, uv, vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';

const count = 20_000;

const renderer = new THREE.WebGPURenderer();
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45);
camera.position.z = 4;
new OrbitControls(camera, renderer.domElement);
window.onresize = function fit() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
};
window.dispatchEvent(new Event('resize'));

const ball = Array.from({ length: count }, () =>
  new THREE.Vector3().randomDirection().multiplyScalar(Math.cbrt(Math.random())).toArray(),
);
const positions = instancedArray(new Float32Array(ball.flat()), 'vec3');
const depths = instancedArray(count, 'float');
const order = instancedArray(count, 'uint');

// 1. A compute node writes each particle's depth.
const view = uniform(camera.matrixWorldInverse);
const writeDepths = Fn(() => {
  const inView = view.mul(vec4(positions.element(instanceIndex), 1));
  depths.element(instanceIndex).assign(inView.z.negate());
})().compute(count);

// 2. The sorter lists the particles, farthest first.
const sorter = await createThreeSorter(renderer, {
  keyType: 'f32',
  maxCount: count,
  values: 'indices',
  order: 'descending',
});

// 3. Instance i draws particle order[i].
const position = positions.element(order.element(instanceIndex));
const material = new THREE.SpriteNodeMaterial({ depthWrite: false });
material.positionNode = position;
material.scaleNode = float(0.06);
material.colorNode = mix(color(0x1060ff), color(0xff6010), position.z.smoothstep(-0.2, 0.2).toVarying());
material.opacityNode = uv().distance(0.5).smoothstep(0.1, 0.5).oneMinus().mul(0.6);
const particles = new THREE.Sprite(material);
particles.count = count;
particles.frustumCulled = false;
const scene = new THREE.Scene().add(particles);

renderer.setAnimationLoop(() => {
  camera.updateMatrixWorld();
  renderer.compute(writeDepths);
  sorter.sort({ keys: depths.value, values: order.value, count });
  renderer.render(scene, camera);
});
