import { execa } from 'execa';
import { fail } from '../../../core/protocol/reasons.ts';
import type { LoginStore } from './login-store.ts';

/** `security -i` silently cuts a longer line. */
const MAX_INTERACTIVE_LINE = 4000;

/** A locked Keychain waits for a password. */
const security = execa({ reject: false, timeout: 30_000 });

/** An item in the macOS Keychain. */
export function keychainItem(service: string, user: string): LoginStore {
  const name = `the Keychain item "${service}"`;
  const item = ['-a', user, '-s', service];
  return {
    name,
    async read() {
      const { failed, stdout } = await security('security', ['find-generic-password', ...item, '-w']);
      return failed ? undefined : stdout;
    },
    async write(text) {
      const args = ['add-generic-password', '-U', ...item, '-X', Buffer.from(text).toString('hex')];
      const line = `${args.map((arg) => `"${arg}"`).join(' ')}\n`;
      // Standard input keeps the tokens out of the process list.
      const { failed, stderr } = await (line.length <= MAX_INTERACTIVE_LINE
        ? security('security', ['-i'], { input: line })
        : security('security', args));
      if (failed) fail('storage.unwritable', name, stderr);
    },
  };
}
