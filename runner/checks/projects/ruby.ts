import type { Detector } from './project.ts';

export const detectRuby: Detector = async (files) => {
  if (!(await files.has('Gemfile'))) return undefined;
  const usesRspec =
    (await files.has('.rspec')) || (await files.paths('spec')).some((path) => path.endsWith('_spec.rb'));
  const usesRake =
    (await files.has('Rakefile')) && (await files.paths('test')).some((path) => path.endsWith('.rb'));
  return {
    name: 'ruby',
    tool: 'bundle',
    // The system's own gem folder is read-only.
    setup: 'bundle config set --global path ~/.gems\nbundle install',
    checks: {
      types: (await files.has('Steepfile'))
        ? 'bundle exec steep check'
        : (await files.has('sorbet')) && 'bundle exec srb tc',
      lint: (await files.has('.standard.yml'))
        ? 'bundle exec standardrb'
        : (await files.has('.rubocop.yml')) && 'bundle exec rubocop',
      test: usesRspec ? 'bundle exec rspec' : usesRake && 'bundle exec rake test',
    },
  };
};
