import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { Dependents, SeenVersion } from '../platform/dependents.ts';
import { flag, id, idOnSave, nullable, pageQuery, requiredText, text, version } from '../schema.ts';

export const Group = Type.Object({
  id: id('ID'),
  name: requiredText('Gruppenname', 50, { 'x-messages': { maxLength: 'Maximal 50 Zeichen erlaubt' } }),
  tenantId: nullable(text('Mandant', 64), { description: 'Null for a group of the instance' }),
  allowAssignmentToTenantUsers: flag('Mandanten können zuweisen'),
  version,
});
export type Group = Static<typeof Group>;

/** Without `tenantId`, a new group belongs to the tenant in the path. */
export const GroupInput = Type.Object({ ...Type.Partial(Group).properties, id: idOnSave, name: Group.properties.name });
export type GroupInput = Static<typeof GroupInput>;

export const groupEndpoints = declareEndpoints({
  'GET /api/user-groups': {
    summary: 'The groups of the instance, by name',
    access: 'staff',
    query: Type.Object(pageQuery),
    response: Type.Array(Group),
  },
  'GET /api/{tenantId}/user-groups': {
    summary: 'The groups that the tenant can use: its own and those of the instance, by name',
    access: 'staff',
    query: Type.Object(pageQuery),
    response: Type.Array(Group),
  },
  'PUT /api/{tenantId}/user-groups': {
    summary: 'Create or save a group; one of the instance needs an instance owner',
    access: 'tenantOwner',
    body: GroupInput,
    response: Group,
  },
  'DELETE /api/{tenantId}/user-groups/{id}': {
    summary: 'Delete a group; one of the instance needs an instance owner',
    access: 'tenantOwner',
    query: SeenVersion,
  },
  'GET /api/{tenantId}/user-groups/{id}/dependents': {
    summary: 'What deleting a group would affect',
    access: 'tenantOwner',
    response: Dependents,
  },
});
