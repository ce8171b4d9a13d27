import type { Remark } from '../../core/protocol/common.ts';

export function refusedHostNotices(hosts: string[]): Remark[] {
  return [...new Set(hosts)].map((host) => ({
    code: 'network.refused',
    message: `The sandbox was refused ${host}. To allow it, add it to network.allow in runner.yaml.`,
  }));
}
