import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import WebSocket from 'ws';
import { scratch } from './scratch.ts';

export const BIN = join(import.meta.dirname, '../../bin/sluice.cjs');

/**
 * An agent that runs the last ```sh block of its prompt. A request scripts the first run, and a rejection's
 * message the rework. `$FIXING` is set in a fix round, and the prompt is in /tmp/prompt.
 */
export const SHELL_AGENT = {
  kind: 'command',
  command: [
    'sh',
    '-c',
    `cat > /tmp/prompt
     grep -q '^## A failing check' /tmp/prompt && export FIXING=1
     sed -n '/^\`\`\`sh$/,/^\`\`\`$/{/^\`\`\`sh$/{s/.*//;x;d};/^\`\`\`$/d;H};\${x;p}' /tmp/prompt > /tmp/script
     exec sh -e /tmp/script`,
  ],
};

/** A request, or a rejection's message, for the shell agent. */
export function scripted(script, title = 'Make a change') {
  return `${title}\n\n\`\`\`sh\n${script}\n\`\`\`\nThat is all.`;
}

/** A script that writes these files. */
export function writes(files) {
  return Object.entries(files)
    .map(([path, text]) => `cat > ${path} <<'END'\n${text}\nEND`)
    .join('\n');
}

/** A data folder, and the real CLI pointed at it. Nothing runs until `up`, or until a command starts it. */
export function makeSluice({
  home = scratch(),
  config = {},
  env = {},
  command = [process.execPath, BIN],
} = {}) {
  const launch = (args, options = {}) =>
    spawn(command[0], [...command.slice(1), ...args], {
      cwd: options.cwd ?? home,
      env: { ...process.env, SLUICE_HOME: home, ...env, ...options.env },
    });
  const record = () => JSON.parse(readFileSync(join(home, 'service.json'), 'utf8'));

  const sluice = {
    home,
    launch,
    record,
    configure: (settings) =>
      writeFileSync(
        join(home, 'runner.yaml'),
        JSON.stringify({ agents: { shell: SHELL_AGENT }, ...settings }),
      ),

    async cli(args, options = {}) {
      const child = launch(args, options);
      child.stdin.end(options.input);
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'exit'),
      ]);
      return { code, stdout, stderr };
    },

    /** A command's `--json` value, with its exit code as `code`. */
    async json(...args) {
      const { code, stdout } = await sluice.cli([...args, '--json']);
      return Object.defineProperty(JSON.parse(stdout), 'code', { value: code });
    },

    run: (repo, script, ...options) => sluice.json('run', scripted(script), '--repo', repo.path, ...options),

    async up(...options) {
      const child = launch(['up', '--no-open', ...(options.length > 0 ? options : ['--port', '0'])]);
      const complaints = text(child.stderr);
      const died = once(child, 'exit').then(async () => Promise.reject(new Error(await complaints)));
      const [output] = await Promise.race([once(child.stdout, 'data'), died]);
      died.catch(() => {});
      const [, url, link] = String(output).match(/^Sluice is ready at (\S+)\n.* (http\S+)\n$/);
      return Object.assign(sluice, { process: child, url, link });
    },

    stop: () => sluice.cli(['down']),

    /** A request to the API with the CLI's token. */
    api(path, { body, headers, method = body ? 'POST' : 'GET' } = {}) {
      const { port, token } = record();
      return fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        headers: {
          authorization: `Bearer ${token}`,
          ...(body && { 'content-type': 'application/json' }),
          ...headers,
        },
        body: body && JSON.stringify(body),
      });
    },

    socket(path, token = record().token) {
      return new WebSocket(`ws://127.0.0.1:${record().port}${path}`, {
        headers: { authorization: `Bearer ${token}` },
      });
    },

    /** Resolves with the first frame of a task's socket that `test` accepts. */
    frame(id, test) {
      const socket = sluice.socket(`/api/tasks/${id}/socket?after=0`);
      return new Promise((resolve, reject) => {
        socket.on('error', reject).on('message', (data) => {
          const frame = JSON.parse(data);
          if (test(frame)) resolve(frame);
        });
      }).finally(() => socket.terminate());
    },

    printed: (id, words) =>
      sluice.frame(id, ({ chunk }) => chunk?.entries.some((entry) => entry.text?.includes(words))),
    reaches: async (id, test) => (await sluice.frame(id, ({ task }) => task && test(task))).task,
  };
  sluice.configure(config);
  return sluice;
}

/** A real service: front door, worker, runner and sandbox. `link` is its one-time sign-in link. */
export function startSluice(options) {
  return makeSluice(options).up();
}
