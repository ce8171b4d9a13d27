import type { Detector } from './project.ts';

export const detectRust: Detector = async (files) => {
  if (!(await files.has('Cargo.toml'))) return undefined;
  const usesClippy =
    (await files.has(/^\.?clippy\.toml$/)) || (await files.text('Cargo.toml')).includes('lints.clippy');
  return {
    name: 'rust',
    tool: 'cargo',
    setup: (await files.has('Cargo.lock')) ? 'cargo fetch --locked' : 'cargo fetch',
    checks: {
      build: 'cargo build --workspace',
      lint: usesClippy && 'cargo clippy --workspace --all-targets',
      test: 'cargo test --workspace --no-fail-fast',
    },
  };
};
