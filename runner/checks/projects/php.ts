import type { Detector } from './project.ts';

export const detectPhp: Detector = async (files) => {
  if (!(await files.has('composer.json'))) return undefined;
  /** The first of these programs whose configuration is there. */
  async function configured(...tools: [file: RegExp, run: string][]): Promise<string | undefined> {
    for (const [file, run] of tools) if (await files.has(file)) return `vendor/bin/${run}`;
    return undefined;
  }
  const usesPest = (await files.text('composer.json')).includes('"pestphp/pest"');
  return {
    name: 'php',
    tool: 'composer',
    setup: 'composer install --no-interaction --no-progress',
    checks: {
      types: await configured(
        [/^phpstan(\.dist)?\.neon/, 'phpstan analyse --no-progress'],
        [/^psalm\.xml/, 'psalm'],
      ),
      lint: await configured(
        [/^\.?phpcs\.xml/, 'phpcs'],
        [/^\.php-cs-fixer(\.dist)?\.php$/, 'php-cs-fixer fix --dry-run'],
        [/^pint\.json$/, 'pint --test'],
      ),
      test: await configured([/^phpunit(\.dist)?\.xml/, usesPest ? 'pest' : 'phpunit']),
    },
  };
};
