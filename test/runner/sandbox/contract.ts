import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { GATEWAY_PORT } from '../../../runner/network/gateway.ts';
import { findGpu } from '../../../runner/sandbox/gpu.ts';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';
import { scratch } from '../../support/scratch.ts';
import { finish } from './run.ts';

/** The ids of the processes whose arguments hold `marker`. */
function processesWith(marker) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(marker);
    } catch {
      return false;
    }
  });
}

/** Leaves a child in a session of its own that holds stdout, prints a line, and waits for stdin. */
const withStrayChild = (marker) =>
  `setsid sh -c 'trap "" TERM HUP; echo up; sleep 600; : ${marker}' & read -r line`;

/** A process of its own that runs `SCRIPT` in the sandbox called `name`, and prints its output. */
export function startRunner(name, SCRIPT, stdio = 'pipe') {
  const program = `const { chosen } = await import(${JSON.stringify(join(import.meta.dirname, 'run.ts'))});
    (await chosen('${name}')).start(['bash', '-c', process.env.SCRIPT]).stdout.pipe(process.stdout);`;
  return spawn(process.execPath, ['--input-type=module', '-e', program], {
    env: { ...process.env, SCRIPT },
    stdio,
  });
}

/** What every back end promises. */
export function sandboxContract(backEnd, { start, sh, visible }) {
  afterEach(() => vi.unstubAllEnvs());
  /** Seatbelt has no mounts, users or namespaces to give, so the promises that rest on them are the others' alone. */
  const hasFixedPaths = backEnd !== 'seatbelt';
  const withNamespaces = hasFixedPaths ? test : () => {};

  describe('the command', () => {
    test('has its own streams and exit code', async () => {
      const child = start(['sh', '-c', 'cat; echo oops >&2; exit 3']);
      child.stdin.end('hello');
      expect(await finish(child)).toEqual({ stdout: 'hello', stderr: 'oops\n', code: 3 });
    });

    test('gets its arguments untouched', async () => {
      const words = ['$(id)', '--', 'a b', '', '資料\n*'];
      const { stdout } = await finish(start(['printf', '%s|', ...words]));
      expect(stdout).toBe(`${words.join('|')}|`);
    });

    test('exits with 127 if it is not found, and above 128 if it is killed', async () => {
      expect(await finish(start(['no-such-program']))).toMatchObject({
        code: 127,
        stderr: expect.stringContaining('no-such-program'),
      });
      expect((await sh('kill -9 $$')).code).toBe(137);
    });

    test('passes megabytes through, whole and in order', async () => {
      const input = Array.from({ length: 400_000 }, (_, line) => line).join('\n');
      const child = start(['cat']);
      child.stdin.end(input);
      expect((await finish(child)).stdout === input).toBe(true);
    });

    test('may be written to after it has gone', async () => {
      const child = start(['true']);
      child.stdin.write(Buffer.alloc(1_000_000));
      expect((await finish(child)).code).toBe(0);
      child.stdin.end('late');
    });

    test('is told apart from a sandbox that did not start', async () => {
      const child = start(['true'], { worktree: { path: join(scratch(), 'gone'), writable: true } });
      await expect(finish(child)).rejects.toMatchObject({
        failure: { code: 'sandbox.unavailable', detail: expect.stringContaining('gone') },
      });
    });
  });

  describe('files', () => {
    test('the worktree and the home keep what is written', async () => {
      const [path, home] = [scratch({ 'a.txt': 'a' }), scratch()];
      const { stdout } = await sh('pwd; cp a.txt b.txt; cp a.txt ~', {
        worktree: { path, writable: true },
        home,
      });
      expect(stdout).toBe(`${hasFixedPaths ? INSIDE.worktree : path}\n`);
      expect([readdirSync(path), readdirSync(home)]).toEqual([['a.txt', 'b.txt'], ['a.txt']]);
      expect(statSync(join(path, 'b.txt')).uid).toBe(process.getuid());
    });

    test('a read-only worktree or mount cannot be written', async () => {
      const [path, source] = [scratch({ a: 'a' }), scratch({ b: 'b' })];
      const { stdout, stderr } = await sh('cat a $HISTORY/b; touch new $HISTORY/new', {
        env: { HISTORY: INSIDE.history },
        worktree: { path, writable: false },
        readOnly: [{ source, target: INSIDE.history }],
      });
      expect(stdout).toBe('ab');
      expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
    });

    test('the system and the toolchains cannot be written', async () => {
      const script =
        'IFS=:; for path in /usr $PATH $TMPDIR; do test -w $path && echo "[$path]"; done; echo "[$TMPDIR]"';
      const [first, ...rest] = (await sh(script)).stdout.trim().split('\n');
      expect(rest).toEqual([first]);
    });

    withNamespaces("the root and the kernel's settings are read-only", async () => {
      const paths = '/ /etc /proc/sys/kernel/core_pattern /tmp';
      const { stdout } = await sh(`for path in ${paths}; do test -w $path && echo $path; done`);
      expect(stdout).toBe('/tmp\n');
    });

    test('the temporary folder and the default home are thrown away', async () => {
      const name = randomUUID();
      const { stdout } = await sh(`for at in $TMPDIR ~ $PWD; do touch $at/${name} && echo $at/${name}; done`);
      const paths = stdout.trim().split('\n');
      expect(paths.map((path) => existsSync(path))).toEqual([false, false, false]);
      expect(await visible(paths)).toEqual([]);
    });

    test("the user's files and the rest of /etc are not there", async () => {
      const folders = hasFixedPaths ? [tmpdir(), '/run'] : [];
      const hidden = [homedir(), scratch(), '/etc/shadow', '/etc/ssh', '/etc/ssl/private', ...folders];
      expect(await visible([...hidden, '/usr'])).toEqual(['/usr']);
    });
  });

  describe('privileges', () => {
    withNamespaces('it has a name of its own, and no capabilities', async () => {
      const { stdout } = await sh('id -un; grep -E "^(Cap|NoNewPrivs)" /proc/self/status');
      expect(stdout).toMatch(/^sluice\n(Cap\w+:\s+0+\n){5}NoNewPrivs:\s+1\n$/);
    });

    test("its session is its own, so it cannot type into the runner's terminal", async () => {
      const [, , , , , session] = (await sh('cat /proc/self/stat')).stdout.split(' ');
      expect(session).toMatch(hasFixedPaths ? /^1$/ : /^[12]$/);
    });

    test("it inherits none of the runner's variables", async () => {
      vi.stubEnv('RUNNER_SECRET', 'from-the-runner');
      const { stdout } = await sh('env; cat /proc/1/environ', { env: { GIVEN: 'a b\nc' } });
      expect(stdout).toContain('GIVEN=a b\nc');
      expect(stdout).not.toContain('from-the-runner');
    });

    test("it cannot read a file that the runner's parent left open", async () => {
      const file = openSync(join(scratch({ secret: 'secret' }), 'secret'), 'r');
      onTestFinished(() => closeSync(file));
      const runner = startRunner(backEnd, 'cat <&40; echo done', [
        'pipe',
        'pipe',
        ...Array(38).fill('ignore'),
        file,
      ]);
      expect(await text(runner.stdout)).toBe('done\n');
    });

    test('its variables appear in no command line', async () => {
      const [secret, marker] = [randomUUID(), randomUUID()];
      const child = start(['sh', '-c', `echo up; read -r line; : ${marker}`], { env: { TOKEN: secret } });
      await once(child.stdout, 'data');
      expect(processesWith(marker)).not.toEqual([]);
      expect(processesWith(secret)).toEqual([]);
      child.stdin.end();
      await child.exited;
    });

    test('a variable cannot hold a NUL, which could add options to the sandbox', () => {
      expect(() => start(['true'], { env: { A: 'a\0--setenv\0B\0b' } })).toThrow('NUL');
    });

    test("it cannot reach the runner's loopback", async () => {
      const server = createServer((socket) => socket.end('reached'));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => server.close());
      const { stdout, stderr } = await sh(`socat -u TCP:127.0.0.1:${server.address().port} -`);
      expect([stdout, stderr]).toEqual(['', expect.stringContaining('Connection refused')]);
    });
  });

  describe('the network', () => {
    test('has no interface but its own loopback', async () => {
      const script = 'console.log(Object.keys(os.networkInterfaces()).join())';
      expect((await finish(start(['node', '-e', script]))).stdout).toBe('lo\n');
    });

    test("leads from the gateway's port to its socket", async () => {
      const socket = join(scratch(), 'gateway.sock');
      const server = createServer((connection) => connection.end('reached'));
      await once(server.listen(socket), 'listening');
      onTestFinished(() => server.close());
      const gateway = { socket, loopback: [], env: {}, readOnly: [] };
      const result = await sh(`socat -u TCP4:127.0.0.1:${GATEWAY_PORT} -`, { gateway });
      expect(result).toEqual({ stdout: 'reached', stderr: '', code: 0 });
    });
  });

  describe('limits', () => {
    const holding = (megabytes) =>
      `node -e 'globalThis.held = Buffer.alloc(${megabytes} * 2 ** 20, 1); setTimeout(() => {}, 20_000)'`;

    test('memory counts all of its processes together', async () => {
      const script = `(${holding(150)}; kill $$) & ${holding(150)}`;
      const { code, stderr } = await sh(script, {}, { memoryGb: 0.25 });
      expect(code).toBeGreaterThan(128);
      expect(stderr).toMatch(/Killed for passing limits.memoryGb \(0.25\) in runner.yaml.\n$/);
    });

    withNamespaces('memory counts the files in /tmp', async () => {
      const script = 'head -c 200000000 /dev/zero >/tmp/large && sleep 20';
      expect((await sh(script, {}, { memoryGb: 0.1 })).code).not.toBe(0);
    });

    test('memory that is only reserved does not count', async () => {
      const script = 'globalThis.held = new ArrayBuffer(2 ** 30); setTimeout(() => {}, 1200)';
      expect((await finish(start(['node', '-e', script], {}, { memoryGb: 0.25 }))).code).toBe(0);
    });

    test('too many processes end it', async () => {
      const sleepers = (count, seconds) => `for n in $(seq ${count}); do sleep ${seconds} & done; wait`;
      const [few, many] = [sleepers(10, 1), sleepers(60, 20)].map((script) =>
        sh(script, {}, { processes: 30 }),
      );
      expect([(await few).code, (await many).code === 0]).toEqual([0, false]);
    });
  });

  withNamespaces('a GPU is passed through only when it is given', async () => {
    const root = scratch({ 'dev/other': '', 'run/opengl-driver/lib/libcuda.so.1': 'driver' });
    // A real device stands in for the card, since a plain file would pass through any mount.
    symlinkSync('/dev/zero', join(root, 'dev/nvidia0'));
    const script = `cd /run/opengl-driver/lib && echo >/dev/nvidia0 && test -c /dev/nvidia0 && ! test -w . &&
      cat libcuda.so.1 && head -c 2 /dev/nvidia0`;
    expect(await sh(script, {}, {}, { gpu: findGpu(root) })).toEqual({
      stdout: 'driver\0\0',
      stderr: '',
      code: 0,
    });
    expect(await visible(['/dev/nvidia0', '/run/opengl-driver'])).toEqual([]);
  });

  describe('every child is gone', () => {
    test('when the command exits', async () => {
      const marker = randomUUID();
      const child = start(['sh', '-c', withStrayChild(marker)]);
      const ended = once(child.stdout, 'end');
      await once(child.stdout, 'data');
      child.stdin.end('\n');
      expect(await child.exited).toBe(0);
      expect(processesWith(marker)).toEqual([]);
      await ended;
    });

    test('when the signal aborts', async () => {
      const [marker, stop] = [randomUUID(), new AbortController()];
      const child = start(['sh', '-c', withStrayChild(marker)], { signal: stop.signal });
      const ended = once(child.stdout, 'end');
      await once(child.stdout, 'data');
      stop.abort();
      expect(await child.exited).toBe(137);
      expect(processesWith(marker)).toEqual([]);
      await ended;
    });

    test('when the signal aborted before the start', async () => {
      const marker = randomUUID();
      const { code } = await sh(withStrayChild(marker), { signal: AbortSignal.abort() });
      expect([code, processesWith(marker)]).toEqual([137, []]);
    });

    test('when the runner is killed', async () => {
      const marker = randomUUID();
      const runner = startRunner(backEnd, `${withStrayChild(marker)}; sleep 600`);
      await once(runner.stdout, 'data');
      expect(processesWith(marker)).not.toEqual([]);
      runner.kill('SIGKILL');
      await expect.poll(() => processesWith(marker), { timeout: 10_000 }).toEqual([]);
    });
  });
}
