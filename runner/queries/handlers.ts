import type { QueryInput, QueryResult, QueryType } from '../../core/protocol/queries.ts';
import { claim } from '../attachments/claim.ts';
import { stage } from '../attachments/stage.ts';
import { readAttachment } from '../attachments/store.ts';
import { prepareDemo } from '../demo/demo.ts';
import { createRepository } from '../projects/create.ts';
import { takeUpload } from '../projects/uploads.ts';
import { admit } from './admit.ts';
import { adopt } from './adopt.ts';
import { agents, tryAgent } from './agents.ts';
import { machine } from './machine.ts';
import { changedFile, compare } from './rounds.ts';
import { survey } from './survey.ts';

export const queryHandlers: { [T in QueryType]: (input: QueryInput<T>) => Promise<QueryResult<T>> } = {
  'machine@1': machine,
  'survey@1': survey,
  'admit@1': admit,
  'adopt@1': adopt,
  'upload@1': takeUpload,
  'create@1': createRepository,
  'stage@1': stage,
  'claim@1': claim,
  'attachment@1': readAttachment,
  'agents@1': agents,
  'try-agent@1': tryAgent,
  'compare@1': compare,
  'file@1': changedFile,
  'demo@1': prepareDemo,
};
