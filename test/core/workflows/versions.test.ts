import { expect, test } from 'vitest';
import * as z from 'zod';
import { jobs } from '../../../core/protocol/jobs.ts';
import { queries } from '../../../core/protocol/queries.ts';
import { catalog } from '../../../core/workflows/catalog.ts';
import { digest } from '../../../runner/support/digest.ts';

// Reason codes are added freely, so their list is no part of a shape.
const shapeOf = (...schemas) =>
  digest(
    JSON.stringify(schemas.map((schema) => z.toJSONSchema(schema))).replace(
      /"enum":\["request\.empty[^\]]*\]/g,
      '',
    ),
  );

const shapes = [
  ...[...catalog.steps].map(([key, step]) => [`step ${key}`, shapeOf(step.output ?? step.settings)]),
  ...Object.entries(jobs).map(([key, job]) => [`job ${key}`, shapeOf(job.input, job.result)]),
  ...Object.entries(queries).map(([key, query]) => [`query ${key}`, shapeOf(query.input, query.result)]),
];

// If one fails, give that step, job or query a new version. Stored tasks and older runners rely on the old shape.
test.each(shapes)('%s keeps its shape', (_, shape) => expect(shape).toMatchSnapshot());
