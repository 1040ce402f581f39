// Stands in for the job process: a job's seed says how the driver behaves.
process.on('message', ({ run }) => {
  if (!run) return process.send({});
  if (run.seed === 'crash') return process.kill(process.pid, 'SIGKILL');
  if (run.seed === 'hang') return;
  const result = { device: 'vulkan', subject: 'shipped', note: `${process.pid}` };
  process.send([run.seed === 'lost' ? { ...result, error: 'lost', code: 'DEVICE_LOST' } : result]);
});
