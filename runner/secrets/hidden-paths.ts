import picomatch from 'picomatch';
import { readRunnerConfig } from '../config/runner-config.ts';
import { digest } from '../support/digest.ts';

const HIDDEN = [
  '.env',
  '*.env',
  '.env.*',
  '.dev.vars',
  '.netrc',
  '.pypirc',
  '.git-credentials',
  '.aws/credentials',
  'id_{rsa,dsa,ecdsa,ed25519}',
  '*.{pem,key,p12,pfx,jks,keystore}',
];
const SHOWN = ['.env*.{example,sample,template,dist,defaults}', '{example,sample,template,defaults}.env'];

export interface HiddenPaths {
  /** Changes with the rule, so that what was worked out under another is not reused. */
  key: string;
  /** Takes a path in the form of `splitRawList`. */
  includes(rawPath: string): boolean;
}

let latest: HiddenPaths | undefined;

/** The files that agents may not see. Only the runner's owner has a say in it. */
export function hiddenPaths(): HiddenPaths {
  const { hide, show } = readRunnerConfig().secrets;
  const key = digest(JSON.stringify([HIDDEN, SHOWN, hide, show]));
  if (latest?.key !== key) {
    const [isHidden, isShown] = [matcherOf([...HIDDEN, ...hide]), matcherOf([...SHOWN, ...show])];
    latest = { key, includes: (path) => isHidden(path) && !isShown(path) };
  }
  return latest;
}

/** As in `.gitignore`, a pattern matches at any depth unless it starts with a slash, and a folder means all in it. */
function matcherOf(patterns: string[]): (rawPath: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const raw = Buffer.from(pattern.replace(/\/$/, '').replace(/^\.\//, '/')).toString('latin1');
    const glob = raw.startsWith('/') ? raw.slice(1) : `**/${raw}`;
    return [glob, `${glob}/**/*`];
  });
  return picomatch(globs, { dot: true, nocase: true, flags: 'is' });
}
