import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { writeFiles } from '../support/scratch.ts';
import { ownerWith, PASSWORD, startMirror, zip } from './mirror.ts';

/** Debian's Java packages stand in for Maven Central. */
const DEBIAN = '/usr/share/maven-repo';
const PLUGINS = `${DEBIAN}/org/apache/maven/plugins`;

const named = (group, name, version) =>
  `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
const pom = (name, more = '') =>
  `<project><modelVersion>4.0.0</modelVersion>${named('example', name, '1')}${more}</project>`;

function plugin(name) {
  const versions = readdirSync(`${PLUGINS}/maven-${name}-plugin`).sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  return `<plugin>${named('org.apache.maven.plugins', `maven-${name}-plugin`, versions.at(-1))}</plugin>`;
}

const TEST = `public class WordTest { @org.junit.Test public void isClean() throws Exception {
  org.junit.Assert.assertEquals("clean", new String(getClass().getResourceAsStream("/word").readAllBytes())); } }`;

test.skipIf(!existsSync(`${PLUGINS}/maven-surefire-plugin`))(
  "Maven's libraries and plugins are fetched once, and no task changes them for another",
  async () => {
    const mirror = await startMirror({ folders: [DEBIAN] });
    writeFiles(mirror.root, {
      'example/word/1/word-1.pom': pom('word'),
      'example/word/1/word-1.jar': zip({ word: 'clean' }),
    });
    const owner = await ownerWith(mirror, ['mvn'], {
      '.m2/settings.xml': `<settings>
        <mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf><url>${mirror.url}</url></mirror></mirrors>
        <servers><server><id>company</id><username>me</username><password>${PASSWORD}</password></server></servers>
      </settings>`,
    });
    const repo = makeRepository({
      'pom.xml': pom(
        'app',
        `<properties><maven.compiler.release>11</maven.compiler.release><forkCount>0</forkCount></properties>
        <dependencies><dependency>${named('example', 'word', '1')}</dependency><dependency>${named('junit', 'junit', '4.x')}</dependency></dependencies>
        <build><plugins>${['resources', 'compiler', 'surefire', 'jar'].map(plugin).join('')}</plugins></build>`,
      ),
      'src/test/java/WordTest.java': TEST,
      '.gitignore': 'target',
    });
    const downloads = mirror.countDownloads(/(word-1|surefire-junit4.*)\.jar$/);

    // The checks' own copy is made after this, from the same cache.
    const poison = 'echo poison > ~/.m2/repository/example/word/1/word-1.jar';
    const task = await owner.deliver(
      repo,
      `cat ~/.m2/settings.xml; mvn -B -q --offline test; ${poison}; touch a`,
      ['build', 'test'],
    );
    expect(task.log).toContain('Tests run: 1, Failures: 0');
    expect([task.changed, downloads()]).toEqual([['a'], 2]);
  },
);
