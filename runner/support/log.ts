import { destination, pino } from 'pino';
import { inHome } from '../home.ts';

const file = destination({
  dest: inHome('service.log'),
  mkdir: true,
  sync: true,
  mode: 0o600,
  maxLength: 1 << 20,
});
// A full disk must not turn a logged fault into a crash.
file.on('error', () => {});

export const log = pino({ base: { pid: process.pid } }, file);
