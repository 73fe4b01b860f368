import * as Type from 'typebox';
import type { Static } from 'typebox';
import { grantableInterfaces } from '../../domain/permissions.ts';
import { areaLabels, levelLabels } from '../../domain/role-labels.ts';
import { declareEndpoints } from '../endpoint.ts';
import { Dependents, SeenVersion } from '../platform/dependents.ts';
import { flag, id, idOnSave, list, nullable, oneOf, pageQuery, requiredText, text, version } from '../schema.ts';

const level = (title: string): Type.TBoolean => flag(title, { default: false });

const levelFields = {
  create: level(levelLabels.create),
  readOwn: level(levelLabels.readOwn),
  readAny: level(levelLabels.readAny),
  updateOwn: level(levelLabels.updateOwn),
  updateAny: level(levelLabels.updateAny),
  deleteOwn: level(levelLabels.deleteOwn),
  deleteAny: level(levelLabels.deleteAny),
};

const block = (title: string): Type.TObject<typeof levelFields> => Type.Object(levelFields, { title, default: {} });

export const grantFields = {
  adminInterfaces: list('Admin-Bereiche', oneOf('Admin-Bereich', grantableInterfaces), 20, { default: [] }),
  freeBookings: flag('Freie Buchungen', { default: false }),
  manageBookings: block(areaLabels.manageBookings),
  manageFinances: Type.Object(levelFields, {
    title: areaLabels.manageFinances,
    description: 'Left out of a save, it is the same as `manageBookings`. "Own" means the money of one\'s own bookings',
  }),
  manageBookables: block(areaLabels.manageBookables),
  manageCoupons: block(areaLabels.manageCoupons),
  manageUsers: block(areaLabels.manageUsers),
  manageRoles: block(areaLabels.manageRoles),
  manageTenants: block(areaLabels.manageTenants),
};

export const Role = Type.Object({
  id: id('ID'),
  tenantId: id('Mandant'),
  name: requiredText('Name'),
  ...grantFields,
  ownerUserId: nullable(text('Angelegt von', 254)),
  isBuiltIn: Type.Boolean({ description: 'Grants everything, and cannot be changed or deleted' }),
  version,
});
export type Role = Static<typeof Role>;

/** A save holds all that the role grants: what it leaves out is not granted. */
export const RoleInput = Type.Object({
  id: idOnSave,
  tenantId: Type.Optional(nullable(text('Mandant', 64))),
  name: requiredText('Name'),
  ...Type.Partial(Type.Object(grantFields)).properties,
  version: Type.Optional(version),
});
export type RoleInput = Static<typeof RoleInput>;

export const roleEndpoints = declareEndpoints({
  'GET /api/roles': {
    summary: 'The roles of all tenants, by name',
    access: 'instanceOwner',
    query: Type.Object(pageQuery),
    response: Type.Array(Role),
  },
  'GET /api/{tenantId}/roles': {
    summary: 'The tenant’s roles, by name',
    access: { area: 'manageRoles', actions: ['read', 'create'] },
    query: Type.Object(pageQuery),
    response: Type.Array(Role),
  },
  'PUT /api/{tenantId}/roles': {
    summary: 'Create or save a role that grants no more than the caller holds',
    access: { area: 'manageRoles', actions: ['create', 'update'] },
    body: RoleInput,
    response: Role,
  },
  'DELETE /api/{tenantId}/roles/{id}': {
    summary: 'Delete a role, and take it from its holders',
    access: { area: 'manageRoles', actions: ['delete'] },
    query: SeenVersion,
  },
  'GET /api/{tenantId}/roles/{id}/dependents': {
    summary: 'What deleting a role would affect',
    access: { area: 'manageRoles', actions: ['delete'] },
    response: Dependents,
  },
});
