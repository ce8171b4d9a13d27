import { execFileSync } from 'node:child_process';
import { inPackage } from '../../package-root.ts';
import type { Finding } from '../../service/examine.ts';
import { serviceNode } from '../../service/service.ts';
import { findService } from '../client.ts';
import type { Output } from '../follow.ts';
import { readLogin } from '../login.ts';
import { indent, print, printJson, styled } from '../terminal.ts';

/** The examination runs on the service's own Node, because that is where tasks run. */
export async function doctor({ json }: Output): Promise<void> {
  const findings: Finding[] = JSON.parse(
    execFileSync(serviceNode(), [inPackage('dist', 'examine.cjs')], { encoding: 'utf8' }),
  );
  const service = await findService();
  findings.push({
    name: 'service',
    ok: true,
    text: service ? `running at ${service.url}` : 'not running; `sluice up` starts it',
  });
  const login = readLogin();
  if (login) findings.push({ name: 'login', ok: true, text: `commands go to ${login.url}` });

  // One agent that works is enough, so an installed one that is not signed in is no fault.
  const [agents, others] = [
    findings.filter(({ name }) => name === 'agent'),
    findings.filter(({ name }) => name !== 'agent'),
  ];
  const ok = agents.some((finding) => finding.ok) && others.every((finding) => finding.ok);
  process.exitCode = ok ? 0 : 2;
  if (json) return printJson({ ok, findings });
  for (const { name, ok: fine, text, detail } of findings) {
    print([fine ? styled('green', '✓') : styled('red', '✗'), ` ${name.padEnd(8)} ${text}`]);
    if (detail) print(styled('dim', indent(detail, '           ')));
  }
}
