import type { Diagnostic } from './parser.ts';

interface Cause {
  pattern: RegExp;
  words: string;
  /** A change can bring this about too, so it is the machine's fault only if the base meets it as well. */
  needsBase?: boolean;
  /** It may be gone by the next run. */
  passes?: boolean;
}

const SERVICE_PORTS = '1433|3306|5432|5672|6379|9092|9200|11211|27017';

const CAUSES: Cause[] = [
  {
    pattern: /No space left on device|Disk quota exceeded|ENOSPC: /i,
    words: 'The disk is full.',
    passes: true,
  },
  {
    pattern:
      /Executable doesn't exist at |Could not find (Chrome|expected browser)|distribution '\S+' is not found|cannot find Chrome binary|No binary for \w+ browser|Cypress binary is missing|driver' executable needs to be in PATH|Host system is missing dependencies to run browsers|Missing X server/,
    words: 'It needs a browser that the sandbox does not have.',
  },
  {
    pattern:
      /getaddrinfo (ENOTFOUND|EAI_AGAIN)|connect ENETUNREACH|Temporary failure in name resolution|Name or service not known|Could not resolve host|Network is unreachable|dial tcp: lookup |UnknownHostException: |net::ERR_(NAME_NOT_RESOLVED|INTERNET_DISCONNECTED)/i,
    words: 'It needs the network, which checks do not have.',
  },
  {
    pattern: new RegExp(
      `ECONNREFUSED \\S*:(${SERVICE_PORTS})\\b|\\b(${SERVICE_PORTS})\\b.{0,40}Connection refused|Cannot connect to the Docker daemon|Could not find a (valid Docker environment|working container runtime)`,
      'i',
    ),
    words: 'It needs a service that does not run in the sandbox.',
  },
  {
    pattern: /connect ECONNREFUSED|Connection refused/i,
    words: 'It needs a service that does not run in the sandbox.',
    needsBase: true,
  },
  {
    pattern: /Killed for passing limits\./,
    words: 'It was killed for passing a limit in runner.yaml.',
    needsBase: true,
    passes: true,
  },
  {
    pattern: /JavaScript heap out of memory|Cannot allocate memory|OutOfMemoryError/,
    words: 'It ran out of memory.',
    needsBase: true,
    passes: true,
  },
];

function shows({ message, context = '' }: Diagnostic, { pattern }: Cause): boolean {
  return pattern.test(message) || pattern.test(context);
}

export function mayPass(diagnostics: Diagnostic[]): boolean {
  return CAUSES.some((cause) => cause.passes && diagnostics.some((diagnostic) => shows(diagnostic, cause)));
}

/**
 * Sets apart the failures that no fixer can mend. Loose lines cannot be told from one another, so they count as one
 * failure. `base` is undefined if the base did not run.
 */
export function blameEnvironment(
  failures: Diagnostic[],
  base: Diagnostic[] | undefined,
): { cause?: string; others: Diagnostic[] } {
  const possible = CAUSES.filter(
    (cause) => !cause.needsBase || !base || base.some((old) => shows(old, cause)),
  );
  const causeOf = (failure: Diagnostic) =>
    failure.kind === 'static' ? undefined : possible.find((cause) => shows(failure, cause));
  const cause = failures.map(causeOf).find(Boolean)?.words;
  if (!cause) return { others: failures };

  const isInText = failures.some((failure) => failure.kind === 'text' && causeOf(failure));
  const others = failures.filter(
    (failure) => failure.kind !== 'text' && !causeOf(failure) && !(isInText && failure.kind === 'load'),
  );
  return { cause, others };
}
