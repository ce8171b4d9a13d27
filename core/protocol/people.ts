import * as z from 'zod';
import { Person } from './api.ts';
import { PERMISSIONS, type Permission, ROLES, SCOPES } from './roles.ts';

export const Name = z.string().trim().min(1).max(100);
const Role = z.enum(ROLES);

export const Me = Person.extend({
  role: Role,
  /** What this request's credential may do. */
  permissions: z.array(z.enum(Object.keys(PERMISSIONS) as Permission[])),
});
export type Me = z.infer<typeof Me>;

export const Teammate = Person.extend({
  role: Role,
  createdAt: z.number(),
  lastSeenAt: z.number().nullable(),
});
export type Teammate = z.infer<typeof Teammate>;

export const RoleChange = z.strictObject({ role: Role });

/** The secret of a sign-in link or an invitation, or a recovery code. */
export const Secret = z.strictObject({ token: z.string().trim().max(200) });

export const Passkey = z.object({
  id: z.string(),
  label: z.string(),
  /** The host name that it works at. */
  site: z.string(),
  createdAt: z.number(),
  lastUsedAt: z.number().nullable(),
});
export type Passkey = z.infer<typeof Passkey>;

export const Token = z.object({
  id: z.string(),
  kind: z.enum(['browser', 'cli', 'runner', 'link', 'recovery']),
  label: z.string(),
  /** Set on an API token. Null means all that the person may do. */
  scopes: z.array(z.enum(SCOPES)).nullable(),
  createdAt: z.number(),
  /** Right to within an hour. */
  lastUsedAt: z.number().nullable(),
  expiresAt: z.number().nullable(),
});
export type Token = z.infer<typeof Token>;

export const NewToken = z.strictObject({
  label: Name,
  scopes: z.array(z.enum(SCOPES)).min(1).max(SCOPES.length).default(['read']),
  /** Null for a token that lasts until it is revoked. */
  days: z.int().min(1).max(3650).nullable().default(90),
});
export type NewToken = z.input<typeof NewToken>;

export const NewInvitation = z.strictObject({ name: Name, role: Role });
export type NewInvitation = z.infer<typeof NewInvitation>;

export const Invitation = z.object({
  id: z.string(),
  ...NewInvitation.shape,
  /** The name of who made it. */
  by: z.string(),
  expiresAt: z.number(),
});
export type Invitation = z.infer<typeof Invitation>;

export const AuditEntry = z.object({
  id: z.number(),
  at: z.number(),
  /** Empty for someone who was not signed in. */
  personId: z.string(),
  personName: z.string(),
  action: z.string(),
  /** What they did, to follow their name. */
  text: z.string(),
  /** The device or token that they used. */
  via: z.string().nullable(),
  address: z.string(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

/** With `next`, older entries lie `?before=` that. */
export const AuditPage = z.object({ entries: z.array(AuditEntry), next: z.number().nullable() });
export type AuditPage = z.infer<typeof AuditPage>;

export const SetUp = z.strictObject({
  owner: Name,
  machine: Name,
  /** The embedded service also pairs the runner beside it. */
  embedded: z.boolean().default(false),
});

/** `cli` and `runner` are tokens. Only the embedded service gets a `runner`, and only the others a `link`. */
export const OwnerAccess = z.object({
  cli: z.string(),
  link: z.string().optional(),
  runner: z.string().optional(),
});
export type OwnerAccess = z.infer<typeof OwnerAccess>;
