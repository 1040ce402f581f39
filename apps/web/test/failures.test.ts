import { expect, test } from 'vitest';
import { expectNoSidewaysScroll, press, useSite } from './site.ts';

const open = useSite();

test.for([
  ['no WebGPU', 'delete Navigator.prototype.gpu', /has no WebGPU\. Update it/],
  ['no adapter', 'GPU.prototype.requestAdapter = async () => null', /no GPU.*hardware acceleration/],
  ['an insecure page', "Object.defineProperty(window, 'isSecureContext', { value: false })", /over https/],
])('with %s, the page says what to do', async ([, prepare, remedy]) => {
  const page = await open('demo', prepare);
  expect(await page.getByRole('alert').innerText()).toMatch(remedy);
  expect(await page.getByRole('heading').allInnerTexts()).toEqual(['WebGPU is not available']);
  await expectNoSidewaysScroll(page);
});

/** Loses the first device when a view starts to compile. */
function loseDevice() {
  if (sessionStorage.lost) return;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    device.createShaderModule = (module) => {
      sessionStorage.lost = true;
      device.destroy();
      return GPUDevice.prototype.createShaderModule.call(device, module);
    };
    return device;
  };
}

test.for(['demo', 'bench', 'tune'])(
  'a device lost in %s is explained, and Reload brings the view back',
  async (view) => {
    const page = await open(view, loseDevice);
    await page.waitForLoadState('networkidle');
    if (view !== 'demo') await press(page, 'form button', 'Enter');
    await page.getByRole('heading', { name: 'The device was lost' }).waitFor();
    expect(await page.getByRole('alert').innerText()).toContain('Reload to get a new one');
    expect(await page.getByRole('heading').count()).toBe(1);

    await Promise.all([page.waitForEvent('load'), press(page, '#reload', 'Enter')]);
    await page.locator(`#${view}-view`).waitFor();
    expect(await page.isVisible('#failure')).toBe(false);
  },
);

test('after a second loss, or a loss and then no adapter, the advice is to restart the browser', async () => {
  const page = await open('bench', () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      setTimeout(() => device.destroy());
      return device;
    };
  });
  const advice = () => page.getByRole('alert').innerText();
  expect(await advice()).not.toMatch(/restart/i);
  await page.reload();
  expect(await advice()).toMatch(/device was lost.*Restart the browser/s);
  await page.addInitScript('GPU.prototype.requestAdapter = async () => null');
  await page.reload();
  expect(await advice()).toMatch(/no other is on offer\. Restart the browser/);
});
