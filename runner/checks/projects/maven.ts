import { which } from '../../sandbox/which.ts';
import type { Detector } from './project.ts';

const LINTERS = {
  'maven-checkstyle-plugin': 'checkstyle:check',
  'spotless-maven-plugin': 'spotless:check',
  'maven-pmd-plugin': 'pmd:check',
};

/**
 * Surefire fetches its JUnit provider only once it has a test class in hand, so `dependency:go-offline` misses
 * it. This selects every class, and none of their methods.
 */
const NO_TESTS = `'-Dtest=*#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false`;

export const detectMaven: Detector = async (files) => {
  if (!(await files.has('pom.xml'))) return undefined;
  // The wrapper names its own download address, which a mirror closes.
  const isWrapped = !which('mvn') && (await files.has('mvnw'));
  const mvn = `${isWrapped ? 'sh mvnw' : 'mvn'} --batch-mode`;
  const pom = await files.text('pom.xml');
  const goals = Object.entries(LINTERS)
    .flatMap(([plugin, goal]) => (pom.includes(plugin) ? [goal] : []))
    .join(' ');
  const warmLinters = goals ? `\n${mvn} --quiet --fail-never ${goals}` : '';
  return {
    name: 'maven',
    tool: isWrapped ? 'java' : 'mvn',
    setup: `${mvn} --quiet package ${NO_TESTS}${warmLinters}`,
    checks: {
      build: `${mvn} --offline package -DskipTests`,
      lint: goals !== '' && `${mvn} --offline ${goals}`,
      test: `${mvn} --offline --fail-at-end test`,
    },
  };
};
