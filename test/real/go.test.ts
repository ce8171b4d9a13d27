import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { writeFiles } from '../support/scratch.ts';
import { folderOf, ownerWith, PASSWORD, startMirror, zip } from './mirror.ts';

function moduleFiles(name) {
  const [path, manifest] = [`example.com/${name}`, `module example.com/${name}\n`];
  const source = `package ${name}\nconst Text = "clean"\n`;
  return {
    [`${path}/@v/list`]: 'v1.0.0\n',
    [`${path}/@v/v1.0.0.info`]: '{"Version":"v1.0.0"}',
    [`${path}/@v/v1.0.0.mod`]: manifest,
    [`${path}/@v/v1.0.0.zip`]: zip({
      [`${path}@v1.0.0/go.mod`]: manifest,
      [`${path}@v1.0.0/text.go`]: source,
    }),
  };
}

const usingModule = (name) => `package app
import ("testing"; "example.com/${name}")
func Test_${name}(t *testing.T) { if ${name}.Text != "clean" { t.Fail() } }`;

test.skipIf(!folderOf('go')).each([
  ['a detected setup', {}, ['build', 'test'], 'an overlay'],
  [
    'a written setup',
    withChecks({ test: 'go test ./...' }, { setup: 'go mod download && go generate' }),
    ['test'],
    'a copy',
  ],
])(
  'Go modules are fetched once for %s, and no task changes them for another',
  async (_, config, checks, way) => {
    // Go takes no proxy for any loopback address.
    const mirror = await startMirror({ host: '127.0.0.1' });
    writeFiles(mirror.root, { ...moduleFiles('word'), ...moduleFiles('extra') });
    const owner = await ownerWith(mirror, ['go'], {
      '.config/go/env': `GOPROXY=${mirror.url}\nGOSUMDB=off\n`,
      '.netrc': `machine ${mirror.host} login me password ${PASSWORD}\n`,
    });
    const repo = makeRepository({
      'go.mod': 'module app\ngo 1.19\n',
      'app.go': 'package app\n',
      'app_test.go': usingModule('word'),
      ...config,
    });
    await owner.shell(
      repo.path,
      `GOPROXY=${mirror.url.replace('//', `//me:${PASSWORD}@`)} GOFLAGS=-modcacherw go mod tidy`,
    );
    repo.commit({});
    const downloads = mirror.countDownloads(/word.*zip$/);

    const cached = '~/go/pkg/mod/example.com/word@v1.0.0';
    const add = `echo '${usingModule('extra')}' > extra_test.go; go mod tidy`;
    const poison = `chmod -R u+w ${cached}; sed -i s/clean/poison/ ${cached}/text.go`;
    const first = await owner.deliver(repo, `${add}; ${poison}`, checks);
    expect(first.changed).toEqual(['extra_test.go', 'go.mod', 'go.sum']);

    const second = await owner.deliver(
      repo,
      'test ! -e ~/go/pkg/mod/example.com/extra@v1.0.0; GOPROXY=off go test; touch a',
      checks,
    );
    expect(second.log).toContain(`from the cache, as ${way}`);
    expect(downloads()).toBe(1);
  },
);
