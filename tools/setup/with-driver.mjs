import { DRIVERS, driverEnv, validationEnv } from './drivers.mjs';
import { notice, run, runScript } from './process.mjs';

await runScript(import.meta.url, (args) => {
  const validate = args[0] === '--validate';
  const [name, ...command] = args.slice(validate ? 1 : 0);
  if (command.length === 0) {
    notice(`Usage: with-driver.mjs [--validate] <${DRIVERS.join('|')}> <command...>`);
    return 2;
  }
  return run(command, { env: { ...process.env, ...driverEnv(name), ...(validate && validationEnv()) } });
});
