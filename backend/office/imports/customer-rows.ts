/** What one row of a customers' file says. An empty cell says nothing, so it never clears a stored value. */

import { pickBy, uniq } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import { validated } from '#backend/platform/http/validation.ts';
import { CustomerFields } from '#common/api/people/customers.ts';
import { billingLabels, type Billing } from '#common/domain/billing.ts';
import type { CustomerField } from '#common/domain/import-fields.ts';
import { NAME_MISSING } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { BadCell, bySchema, oneOfWords, type RowReader } from './cells.ts';

export interface CustomerInFile {
  /** From a number of our own form; 0 without one. */
  pk: number;
  fields: Partial<CustomerFields>;
}

const schemas = CustomerFields.properties;

const parseBilling = oneOfWords<Billing>([
  ['onRelease', billingLabels.onRelease, 'bei Freigabe', 'Einzelrechnung', 'einzeln', 'Rechnung', 'sofort'],
  [
    'collective',
    billingLabels.collective,
    'Sammel',
    'gesammelt',
    'Sammelabrechnung',
    'monatlich',
    'quartalsweise',
    'vierteljährlich',
    'halbjährlich',
    'jährlich',
  ],
  ['none', billingLabels.none, 'keine', 'ohne', 'ohne Rechnung'],
]);

/** Addresses that were copied from Outlook stand in angle brackets behind a name. */
const listMails = (text: string): string[] =>
  uniq(
    text
      .replace(/(?<=^|[;>])[^<>;@]*<([^<>]*)>/g, ' $1')
      .split(/[\s,;|]+/)
      .filter(Boolean),
  );

const parseBookerMails = (text: string): string[] => validated(schemas.bookerMails, listMails(text));

function findFeeGroupId({ feeGroups }: Catalogue, text: string): string {
  const found = feeGroups.find(({ name }) => nameKeyOf(name) === nameKeyOf(text));
  if (!found)
    throw new BadCell(
      `Die Tarifgruppe „${text.slice(0, 100)}“ gibt es nicht. Legen Sie sie unter „Entgeltordnungen“ an, oder übernehmen Sie die Spalte nicht.`,
    );
  return found.id;
}

function readPlace(reader: RowReader<CustomerField>): Partial<CustomerFields> {
  const zipCode = reader.optional('zipCode', bySchema(schemas.zipCode));
  const location = reader.optional('location', bySchema(schemas.location));
  const [, leadingCode, town] = /^(\d{5}) +(.+)/.exec(location ?? '') ?? [];
  return !zipCode && leadingCode ? { zipCode: leadingCode, location: town } : { zipCode, location };
}

/** `Ring 1, 01234 Musterstadt` in one cell, or on two lines of it. */
function readWholeAddress({ cells }: RowReader<CustomerField>): Partial<CustomerFields> {
  const [, street, zipCode, location] = /^([^]{1,100}?)\s*[,\n]\s*(\d{5}) +(.{1,100})$/.exec(cells.street ?? '') ?? [];
  return street && !cells.zipCode && !cells.location
    ? { street: street.replace(/\s*\n\s*/g, ', '), zipCode, location }
    : {};
}

export function readCustomer(reader: RowReader<CustomerField>, catalogue: Catalogue): CustomerInFile {
  const read = (field: 'company' | 'mail' | 'phone' | 'internalNote' | 'debtorNumber'): string | undefined =>
    reader.optional(field, bySchema(schemas[field]));
  const join = (field: 'name' | 'street', ...parts: CustomerField[]): string | undefined =>
    reader.attempt(field, () =>
      bySchema(schemas[field])(parts.flatMap((part) => reader.optional(part, String) ?? []).join(' ')),
    );

  // Our numbers cannot be chosen, so one from another program is kept as the debtor number.
  const number = reader.optional('number', bySchema(schemas.debtorNumber));
  const pk = customerPkOf(number?.toUpperCase() ?? '');
  const debtorNumber = read('debtorNumber');
  if (number && !pk && debtorNumber && number !== debtorNumber)
    reader.warnings.push(`Die Nummer „${number}“ wird nicht übernommen, nur die Debitorennummer.`);

  const listed = listMails(reader.cells.mail ?? '');
  const mails = listed.every((mail) => mail.includes('@')) ? listed : [];
  if (mails.length > 1) reader.warnings.push(`Von mehreren E-Mail-Adressen gilt die erste, ${mails[0]}.`);

  const fields = {
    debtorNumber: debtorNumber ?? (pk ? undefined : number),
    company: read('company'),
    name: join('name', 'firstName', 'name'),
    mail: mails.length > 0 ? reader.attempt('mail', () => bySchema(schemas.mail)(mails[0] ?? '')) : read('mail'),
    phone: read('phone'),
    street: join('street', 'street', 'houseNumber'),
    ...readPlace(reader),
    ...readWholeAddress(reader),
    billing: reader.optional('billing', parseBilling),
    feeGroupId: reader.optional('feeGroup', (text) => findFeeGroupId(catalogue, text)),
    bookerMails: reader.optional('bookerMails', parseBookerMails),
    internalNote: read('internalNote'),
  };
  if (!fields.name && !fields.company && reader.errors.length === 0) reader.fail('name', NAME_MISSING);
  return { pk, fields: pickBy(fields, Boolean) };
}
