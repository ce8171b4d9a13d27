/** Each route needs one of these. The words finish "You may not …". */
export const PERMISSIONS = {
  read: 'see tasks and runners',
  approve: 'approve or reject changes',
  run: 'start or direct tasks',
  share: 'share tasks',
  runners: 'pair or manage runners',
  audit: 'read the audit log',
  account: 'manage your own devices and tokens',
  admin: 'manage people or the workspace',
} as const;
export type Permission = keyof typeof PERMISSIONS;

/** What an API token can be given. With either of the other two, it could make itself a wider credential. */
export const SCOPES = ['read', 'approve', 'run', 'share', 'runners', 'audit'] as const;
export type Scope = (typeof SCOPES)[number];

export const ROLES = ['owner', 'member', 'approver', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

const GRANTS: Record<Role, Permission[]> = {
  owner: [...SCOPES, 'account', 'admin'],
  member: ['read', 'approve', 'run', 'share', 'runners', 'account'],
  approver: ['read', 'approve', 'account'],
  viewer: ['read', 'account'],
};

/** Scopes only narrow a role, so a token loses whatever its person loses. */
export function permissionsOf(role: Role, scopes: readonly Permission[] | null = null): Permission[] {
  return GRANTS[role].filter((permission) => scopes?.includes(permission) ?? true);
}

/** The id of whoever installed Sluice. They stay an owner, so there always is one. */
export const FIRST_OWNER = 'owner';
