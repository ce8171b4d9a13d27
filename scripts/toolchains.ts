import { existsSync } from 'node:fs';
import { inPackage } from '../runner/package-root.ts';
import { which } from '../runner/sandbox/which.ts';
import { run } from './run.ts';
import { installPackages } from './system.ts';

const MAVEN_REPOSITORY = '/usr/share/maven-repo';
const PLUGINS = `${MAVEN_REPOSITORY}/org/apache/maven/plugins`;

/** Debian's packages, by a file that each brings. The tests serve the Java libraries as their Maven mirror. */
const DEBIAN = {
  'golang-go': '/usr/bin/go',
  'python3-venv': '/usr/share/python-wheels',
  'python3-pytest': '/usr/lib/python3/dist-packages/pytest',
  gcc: '/usr/bin/cc',
  'default-jdk-headless': '/usr/bin/javac',
  maven: '/usr/bin/mvn',
  junit4: `${MAVEN_REPOSITORY}/junit/junit`,
  'libmaven-compiler-plugin-java': `${PLUGINS}/maven-compiler-plugin`,
  'libmaven-jar-plugin-java': `${PLUGINS}/maven-jar-plugin`,
  'libmaven-resources-plugin-java': `${PLUGINS}/maven-resources-plugin`,
  'libsurefire-java': `${PLUGINS}/maven-surefire-plugin`,
};

/** What the real suites need for other languages than JavaScript. They skip what cannot be installed here. */
export async function installToolchains(): Promise<void> {
  if (which('apt-get'))
    await installPackages(Object.entries(DEBIAN).flatMap(([name, file]) => (existsSync(file) ? [] : [name])));

  const folder = inPackage('test/real/.toolchains');
  const wanted = ['uv', 'poetry', 'mise', ...(which('cargo') ? [] : ['rust'])];
  if (which('micromamba') && !existsSync(`${folder}/bin/uv`))
    await run([
      'micromamba',
      'create',
      '-y',
      '-q',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      ...wanted,
    ]);
}
