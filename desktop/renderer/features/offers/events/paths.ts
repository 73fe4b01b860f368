import type { PublicTenant } from '#common/api/people/tenants.ts';

export const LIST_PATH = '/admin/veranstaltungen';
export const CREATE_PATH = `${LIST_PATH}/create`;
export const WIZARD_PATH = `${CREATE_PATH}/information`;
export const SIMPLE_PATH = `${CREATE_PATH}/simple-event`;
export const EDIT_PATH = `${LIST_PATH}/edit`;

/** The form that the tenant prefers for a new event. */
export const usualCreationPath = (tenant: PublicTenant | undefined): string =>
  tenant?.defaultEventCreationMode === 'simple' ? SIMPLE_PATH : WIZARD_PATH;

export const editEventHref = ({ id }: { id: string }): string => `${EDIT_PATH}?id=${id}`;
