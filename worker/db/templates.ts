import { eq, ne, sql } from 'drizzle-orm';
import { fail } from '../../core/protocol/reasons.ts';
import { MAX_TEMPLATES, type NewTemplate, type Template } from '../../core/protocol/templates.ts';
import type { Database } from './database.ts';
import { templates } from './schema/tasks.ts';

export async function listTemplates(db: Database): Promise<Template[]> {
  const rows = await db.select().from(templates).orderBy(sql`${templates.name} COLLATE NOCASE`);
  return rows.map(({ id, template }) => ({ id, ...template }));
}

/** It replaces one of the same name. */
export async function saveTemplate(db: Database, template: NewTemplate): Promise<Template> {
  const { name } = template;
  if ((await db.$count(templates, ne(templates.name, name))) >= MAX_TEMPLATES)
    fail('request.invalid', `there can be ${MAX_TEMPLATES} templates, so delete one first`);
  const { id } = await db
    .insert(templates)
    .values({ id: crypto.randomUUID(), name, template })
    .onConflictDoUpdate({ target: templates.name, set: { template } })
    .returning({ id: templates.id })
    .get();
  return { id, ...template };
}

export async function deleteTemplate(db: Database, id: string): Promise<void> {
  await db.delete(templates).where(eq(templates.id, id));
}
