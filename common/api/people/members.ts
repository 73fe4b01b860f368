import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { Dependents } from '../platform/dependents.ts';
import { id, list, requiredMail } from '../schema.ts';

const userId = requiredMail('Benutzer');
const roles = list('Rollen', id('Rolle'));
const groups = list('Benutzergruppen', id('Benutzergruppe'));

export const Member = Type.Object({
  userId,
  name: Type.String(),
  roles,
  groups,
  instanceGroups: Type.Array(Type.String(), { description: 'Assigned by an instance owner, for every tenant' }),
  mappedRoles: Type.Array(Type.String(), { description: 'Those of the roles that single sign-on has given' }),
  isOwner: Type.Boolean(),
});
export type Member = Static<typeof Member>;

export const Members = Type.Object({
  users: Type.Array(Member),
  owner: Type.Array(Type.String()),
  /** Here, so that managing members needs no right to read roles. */
  roles: Type.Array(Type.Object({ id: Type.String(), name: Type.String(), mayAssign: Type.Boolean() })),
});
export type Members = Static<typeof Members>;

/** A membership has no version, so a change says what its sender saw of it. */
const SeenMember = Type.Partial(Type.Pick(Member, ['roles', 'groups', 'isOwner']), {
  description: 'The member as the sender saw them; if any of this has changed, the answer is 409',
});
export type SeenMember = Static<typeof SeenMember>;
const seen = Type.Optional(SeenMember);

export const NewMember = Type.Object({ userId, roles: Type.Optional(roles) });
export const MemberRoles = Type.Object({ userId, roles, seen });
export const MemberGroups = Type.Object({ userId, groups, seen });

const named = { body: Type.Object({ userId, seen }), response: Members };
const mayUpdate = { area: 'manageUsers', actions: ['update'] } as const;

export const memberEndpoints = declareEndpoints({
  'GET /api/{tenantId}/users': {
    summary: 'The tenant’s members and owners',
    access: { area: 'manageUsers', actions: ['read', 'create'] },
    response: Members,
  },
  'GET /api/{tenantId}/users/{id}/dependents': {
    summary: 'What removing a member would affect',
    access: { area: 'manageUsers', actions: ['delete'] },
    response: Dependents,
  },
  'POST /api/tenants/{tenantId}/add-user': {
    summary: 'Make a registered user a member',
    access: { area: 'manageUsers', actions: ['create'] },
    body: NewMember,
    response: Members,
  },
  'POST /api/tenants/{tenantId}/remove-user': {
    summary: 'Remove a member, with their roles and groups in the tenant',
    access: { area: 'manageUsers', actions: ['delete'] },
    ...named,
  },
  'POST /api/tenants/{tenantId}/add-owner': { summary: 'Make a user an owner', access: 'tenantOwner', ...named },
  'POST /api/tenants/{tenantId}/remove-owner': {
    summary: 'Make an owner a plain member; the last one stays',
    access: 'tenantOwner',
    ...named,
  },
  'POST /api/tenants/{tenantId}/edit-user-roles': {
    summary: 'Set a member’s roles',
    access: mayUpdate,
    body: MemberRoles,
    response: Members,
  },
  'POST /api/tenants/{tenantId}/edit-user-groups': {
    summary: 'Set a member’s groups in the tenant',
    access: mayUpdate,
    body: MemberGroups,
    response: Members,
  },
});
