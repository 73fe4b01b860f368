import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findFeeGroup } from '#backend/offers/fees/queries.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import type { Customer } from '#common/api/people/customers.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { importFields, type CustomerField } from '#common/domain/import-fields.ts';

/** Under the import's own header, so that the file can be corrected and imported again. */
const buildColumn = (field: CustomerField, cell: Column<Customer>['cell']): Column<Customer> => ({
  header: importFields.customers[field][0],
  cell,
});

const TEXTS = ['debtorNumber', 'company', 'name', 'street', 'zipCode', 'location', 'mail', 'phone'] as const;

export const listCustomerColumns = (catalogue: Catalogue): Column<Customer>[] => [
  buildColumn('number', ({ id }) => id),
  ...TEXTS.map((field) => buildColumn(field, (customer) => customer[field])),
  buildColumn('billing', ({ billing }) => billingLabels[billing]),
  ...(catalogue.feeGroups.length > 0
    ? [buildColumn('feeGroup', ({ feeGroupId }) => findFeeGroup(catalogue, feeGroupId)?.name ?? '')]
    : []),
  buildColumn('bookerMails', ({ bookerMails }) => bookerMails.join(', ')),
  buildColumn('internalNote', ({ internalNote }) => internalNote),
];
