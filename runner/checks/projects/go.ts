import type { Detector } from './project.ts';

export const detectGo: Detector = async (files) => {
  if (!(await files.has('go.mod'))) return undefined;
  const isVendored = (await files.text('vendor/modules.txt')) !== '';
  return {
    name: 'go',
    tool: 'go',
    setup: isVendored ? undefined : 'go mod download',
    checks: {
      build: 'go build ./...',
      lint: (await files.has(/^\.golangci\.(ya?ml|toml|json)$/))
        ? 'golangci-lint run'
        : (await files.has('staticcheck.conf')) && 'staticcheck ./...',
      test: 'go test ./...',
    },
  };
};
