import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };

export const program = new Command('sluice')
  .description('Takes a request for a code change to a checked, approved commit.')
  .version(manifest.version)
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 failed or cancelled, 2 wrong usage or refused, 3 waiting or paused.',
  );

export function command(usage: string, description: string, parent = program): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print one JSON value, and never ask');
}

export function following(usage: string, description: string): Command {
  return command(usage, description).option('--detach', 'return at once, without following the task');
}
