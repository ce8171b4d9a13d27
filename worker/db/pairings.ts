import { and, eq, gt, lte } from 'drizzle-orm';
import type { Pairing } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { randomId } from '../ids.ts';
import type { Database } from './database.ts';
import { pairings, runners, tokens } from './schema/people.ts';

const LIFETIME_MS = 10 * 60_000;
/** Anyone may ask to pair, so this bounds what strangers can store. */
const MAX_WAITING = 500;

type Kind = typeof pairings.$inferSelect.kind;

export async function startPairing(
  db: Database,
  wanted: { kind: Kind; name: string; hash: string },
): Promise<Pairing> {
  const now = Date.now();
  await db.delete(pairings).where(lte(pairings.expiresAt, now));
  if ((await db.$count(pairings)) >= MAX_WAITING) fail('pairing.too_many');

  const pairing = {
    code: spellCode(randomId().slice(0, 8)),
    name: wanted.name,
    expiresAt: now + LIFETIME_MS,
  };
  await db.insert(pairings).values({ ...wanted, ...pairing });
  return pairing;
}

/** As it is shown, however it was typed. */
function spellCode(typed: string): string {
  const code = typed.toUpperCase().replace(/[\s-]/g, '').replaceAll('O', '0').replace(/[IL]/g, '1');
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

export async function findPairing(
  db: Database,
  kind: Kind,
  code: string,
): Promise<Pairing & { hash: string }> {
  const isIt = and(
    eq(pairings.kind, kind),
    eq(pairings.code, spellCode(code)),
    gt(pairings.expiresAt, Date.now()),
  );
  return (
    (await db.select().from(pairings).where(isIt).get()) ??
    fail(kind === 'cli' ? 'login.unknown' : 'pairing.unknown')
  );
}

/** Makes the machine's secret a token of this person's. */
export async function confirmPairing(
  db: Database,
  kind: Kind,
  typed: string,
  personId: string,
): Promise<{ id: string; name: string }> {
  const { code, hash, name } = await findPairing(db, kind, typed);
  const [id, createdAt] = [randomId(), Date.now()];
  const runnerId = kind === 'runner' ? id : null;
  await db.batch([
    db.delete(pairings).where(eq(pairings.code, code)),
    ...(runnerId ? [db.insert(runners).values({ id, name, personId, createdAt })] : []),
    db.insert(tokens).values({ id, hash, kind, label: name, personId, runnerId, createdAt }),
  ]);
  return { id, name };
}
