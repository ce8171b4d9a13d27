import { explain } from '../support/explain.ts';
import { backUp } from './back-up.ts';
import { restore } from './restore.ts';

// Exiting clears temporary files, which dying by a signal would not.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
// Ctrl-Z at the wrong moment would keep the service frozen.
process.on('SIGTSTP', () => {});

const [action, file = ''] = process.argv.slice(2);
void (action === 'restore' ? restore(file) : backUp(file))
  .then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, failure: explain(error) }),
  )
  .then((result) => console.log(JSON.stringify(result)));
