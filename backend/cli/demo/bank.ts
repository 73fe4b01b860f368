import { saveBankAccount } from '#backend/accounting/bank-accounts/commands.ts';
import { readTownAccount } from '#backend/accounting/bank-accounts/mandates.ts';
import type { Movement, Statement } from '#backend/accounting/bank-statements/formats/statement.ts';
import { takeStatements } from '#backend/accounting/bank-statements/importing.ts';
import { openItemsTable } from '#backend/accounting/open-items/tables.ts';
import { postCharge } from '#backend/accounting/payments/charges.ts';
import { makeRun } from '#backend/accounting/sepa/runs.ts';
import { saveCustomer } from '#backend/office/customers/commands.ts';
import { saveTenant } from '#backend/office/tenants/commands.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { MOST_DAYS_AHEAD } from '#common/domain/bank.ts';
import type { Cents } from '#common/domain/money.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

// Both are examples that banks publish for tests.
const CREDITOR_ID = 'DE98ZZZ09999999999';
const PAYER_IBAN = 'DE02120300000000202051';

async function addDirectDebit(office: StaffContext): Promise<void> {
  const today = localDateOf(Date.now());
  const company = 'Boulefreunde Beispielhausen e. V.';
  office.tenant = await saveTenant(office, { id: office.tenant.id, creditorId: CREDITOR_ID });
  const { pk } = await saveCustomer(office, {
    company,
    street: 'Kugelweg 2',
    zipCode: '01234',
    location: 'Musterstadt',
  });
  const customerId = customerIdOf(pk);
  await saveBankAccount(office, customerId, { holder: company, iban: PAYER_IBAN, mandateDate: addDays(today, -40) });
  await postCharge(office, { customerId, kind: 'extra', text: 'Materialschrank für ein Jahr', amountEur: 48 });
  await makeRun(office, { kind: 'debit', date: addDays(today, MOST_DAYS_AHEAD) });
}

/** None of its entries is sure, so they are all there to be tried out. */
async function addStatement(office: StaffContext): Promise<void> {
  const items = await office.db
    .from(openItemsTable)
    .where({ kind: 'due' })
    .whereNotNull('number')
    .orderBy('firstPk')
    .limit(4);
  const build = (name: string, cents: Cents, purpose: string): Movement => ({
    date: addDays(localDateOf(Date.now()), -1),
    cents,
    currency: 'EUR',
    name,
    iban: name && PAYER_IBAN,
    purpose,
    endToEndId: '',
    batchId: '',
    bankReference: '',
    isReturn: false,
    originalCents: null,
    batchCents: null,
  });
  const movements = [
    build('', -1290, 'Entgelt für die Kontoführung'),
    build('Paula Platzhalter', 7500, 'Gebühr laut Bescheid, Bauantrag Gartenhaus'),
    ...items.map(({ name, cents, number }, index) =>
      index % 2 === 0
        ? build(name, Math.ceil(cents / 2), `Erste Rate ${number}`)
        : build(name.toUpperCase(), cents, 'Hallenmiete, vielen Dank'),
    ),
  ];
  const statement: Statement = {
    format: 'csv',
    account: readTownAccount(office.tenant).iban,
    currency: 'EUR',
    openingCents: null,
    closingCents: null,
    movements,
    pendingCount: 0,
  };
  await takeStatements(office, 'Umsätze.csv', [{ name: '', statements: [statement] }]);
}

export async function addBank({ sport }: DemoTown): Promise<void> {
  await addStatement(sport);
  await addDirectDebit(sport);
}
