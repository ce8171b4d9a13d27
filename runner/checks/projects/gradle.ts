import type { Detector } from './project.ts';

const BUILD_FILE = /^(build|settings)\.gradle(\.kts)?$/;
const LINTERS = {
  spotless: 'spotlessCheck',
  checkstyle: 'checkstyleMain',
  ktlint: 'ktlintCheck',
  detekt: 'detekt',
};

/** Gradle has no task that only downloads. */
const FETCH_TASK = `allprojects { p -> p.tasks.register("fetchAll") { doLast {
  p.configurations.findAll { it.canBeResolved }.each { it.incoming.artifactView { it.lenient(true) }.files.files }
} } }`;

export const detectGradle: Detector = async (files) => {
  if (!(await files.has(BUILD_FILE)) || (await files.has('pom.xml'))) return undefined;
  const isWrapped = await files.has('gradlew');
  const gradle = `${isWrapped ? 'sh gradlew' : 'gradle'} --no-daemon --console=plain`;
  const build = await files.textOfAll(BUILD_FILE);
  const linters = Object.entries(LINTERS)
    .flatMap(([plugin, task]) => (build.includes(plugin) ? [task] : []))
    .join(' ');
  return {
    name: 'gradle',
    tool: isWrapped ? 'java' : 'gradle',
    setup: [
      `echo '${FETCH_TASK}' > "$TMPDIR/fetch.gradle"`,
      `${gradle} -Dorg.gradle.configuration-cache=false --init-script "$TMPDIR/fetch.gradle" fetchAll`,
      ...(linters ? [`${gradle} --continue ${linters} || true`] : []),
    ].join('\n'),
    checks: {
      build: `${gradle} --offline assemble`,
      lint: linters !== '' && `${gradle} --offline --continue ${linters}`,
      test: `${gradle} --offline --continue test`,
    },
  };
};
