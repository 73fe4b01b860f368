import * as Type from 'typebox';
import { grantableInterfaces } from '../domain/permissions.ts';
import { flag, list, oneOf } from './schema.ts';

const level = (title: string): Type.TBoolean => flag(title, { default: false });

const levelFields = {
  create: level('Erstellen'),
  readOwn: level('Eigene lesen'),
  readAny: level('Alle lesen'),
  updateOwn: level('Eigene bearbeiten'),
  updateAny: level('Alle bearbeiten'),
  deleteOwn: level('Eigene löschen'),
  deleteAny: level('Alle löschen'),
};

const block = (title: string): Type.TObject<typeof levelFields> => Type.Object(levelFields, { title, default: {} });

export const grantFields = {
  adminInterfaces: list('Admin-Bereiche', oneOf('Admin-Bereich', grantableInterfaces), 20, { default: [] }),
  freeBookings: flag('Freie Buchungen', { default: false }),
  manageBookings: block('Buchungen verwalten'),
  manageBookables: block('Ressourcen verwalten'),
  manageCoupons: block('Gutscheine verwalten'),
  manageUsers: block('Benutzer verwalten'),
  manageRoles: block('Rollen verwalten'),
  manageTenants: block('Mandanten verwalten'),
};
