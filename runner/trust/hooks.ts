import picomatch from 'picomatch';
import type { Remark } from '../../core/protocol/common.ts';
import type { Git } from '../git/git.ts';
import { Slip, type Subject, subjectOf } from './consents.ts';
import { listTree, reachedFrom } from './reach.ts';

const configuresAgents = picomatch(
  [
    '**/.{claude,codex,gemini,qwen,opencode,copilot,amp,grok,agents}/**',
    '**/.github/{hooks,extensions,copilot,agents}/**',
    '**/{.mcp.json,.lsp.json,.github/mcp.json,.github/lsp.json,.vscode/mcp.json,opencode.json,opencode.jsonc}',
  ],
  { dot: true, nocase: true },
);

const LAPSED = {
  code: 'hooks.lapsed',
  message: "The repository's agent hooks and MCP servers are off, because they changed after `sluice trust`.",
};

/** A repository's agent settings, with the scripts that they name. */
export async function hookFiles(git: Git, tree: string): Promise<Subject> {
  const listing = await listTree(git, tree);
  const settings = [...listing.keys()].filter((path) => configuresAgents(path));
  return subjectOf(listing, await reachedFrom(git, listing, settings));
}

export async function hookTrust(
  repo: string,
  git: Git,
  tree: string,
): Promise<{ trusted: boolean; notices: Remark[] }> {
  const agreed = new Slip('hooks', repo).read();
  if (!agreed) return { trusted: false, notices: [] };
  const trusted = (await hookFiles(git, tree)).fingerprint === agreed.fingerprint;
  return { trusted, notices: trusted ? [] : [LAPSED] };
}
