import { expect, test } from 'vitest';
import { combineRoles, grantsWhere, hasAdminAccess, may, mayGrant, mayOpen } from '#common/domain/permissions.ts';

const role = (levels, rest) => grantsWhere((area, level) => area === 'manageBookings' && levels.includes(level), rest);
const member = (roles, isOwner = false) => ({
  instanceOwner: false,
  allowCreateTenant: false,
  tenants: [combineRoles('sport', isOwner, roles)],
});

test('an own-right needs ownership, an any-right does not, and roles add up', () => {
  const clerk = member([role(['updateOwn']), role(['deleteAny'])]);
  expect(may(clerk, 'sport', 'manageBookings', 'update', true)).toBe(true);
  expect(may(clerk, 'sport', 'manageBookings', 'update', false)).toBe(false);
  expect(may(clerk, 'sport', 'manageBookings', 'delete', false)).toBe(true);
  expect(may(clerk, 'sport', 'manageCoupons', 'read', true)).toBe(false);
});

test("an owner's rights end at the tenant", () => {
  const owner = member([], true);
  expect([may(owner, 'sport', 'manageRoles', 'delete'), mayOpen(owner, 'sport', 'groups')]).toEqual([true, true]);
  expect([
    may(owner, 'kultur', 'manageRoles', 'read'),
    mayOpen(owner, 'sport', 'instance'),
    hasAdminAccess(owner, 'kultur'),
  ]).toEqual([false, false, false]);
});

test('booking for free is no admin access', () => {
  expect(hasAdminAccess(member([role([], { freeBookings: true })]))).toBe(false);
  expect(hasAdminAccess(member([role([], { adminInterfaces: ['rooms'] })]))).toBe(true);
});

test('nobody grants a right that they do not hold', () => {
  const clerk = member([role(['readAny', 'updateOwn'], { adminInterfaces: ['bookings'] })]);
  expect(mayGrant(clerk, 'sport', role(['readOwn', 'updateOwn'], { adminInterfaces: ['bookings'] }))).toBe(true);
  for (const more of [
    role(['updateAny']),
    role([], { freeBookings: true }),
    role([], { adminInterfaces: ['roles'] }),
  ]) {
    expect(mayGrant(clerk, 'sport', more)).toBe(false);
  }
});
