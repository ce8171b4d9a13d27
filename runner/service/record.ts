import { inHome } from '../home.ts';
import { readJson, writeWhole } from '../support/files.ts';

/** How commands find the local service. Its token is replaced at each start. */
export interface ServiceRecord {
  /** Null after a clean stop. The rest stays, so that the next start takes the same port. */
  pid: number | null;
  /** Tells this service from whatever has its port or its pid later. */
  instance: string;
  port: number;
  url: string;
  token: string;
}

export function readServiceRecord(): ServiceRecord | undefined {
  return readJson(inHome('service.json'));
}

export function writeServiceRecord(record: ServiceRecord): void {
  writeWhole(inHome('service.json'), JSON.stringify(record));
}
