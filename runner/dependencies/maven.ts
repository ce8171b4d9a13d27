import { detectMaven } from '../checks/projects/maven.ts';
import { inputsLike } from './inputs.ts';
import { inHomeFolder, type RecipeMaker } from './recipe.ts';

const inputsOf = inputsLike('**/pom.xml', '.mvn/**', 'mvnw', '.java-version');

/** Maven notes each download that failed. A fetch that got nothing is not worth keeping. */
const TIDY = `find ~/.m2 -name '*.lastUpdated' -delete; find ~/.m2/repository -name '*.jar' | grep -q .`;

/** Maven fetches as it goes, so each module is built around one empty test class. That installs nothing. */
export const mavenRecipe: RecipeMaker = async (files) => {
  const [project, inputs] = await Promise.all([detectMaven(files), inputsOf(files)]);
  const poms = inputs.map(({ rawPath }) => rawPath).filter((path) => /(^|\/)pom\.xml$/.test(path));
  return {
    // A plugin may well fail without the sources. Setup fetches whatever that left out.
    fetch: { run: `${project?.setup?.replace(' package ', ' --fail-never package ')}\n${TIDY}` },
    inputs,
    standIns: {
      paths: poms.map((path) => path.replace(/pom\.xml$/, 'src/test/java/EmptyTest.java')),
      content: 'public class EmptyTest {}\n',
    },
    places: inHomeFolder('.m2'),
    tools: ['mvn', 'java'],
    // A POM may name a snapshot or a range, which Maven itself looks up again after a day.
    isLocked: true,
    kind: 'downloads',
  };
};
