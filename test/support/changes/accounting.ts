import { addDays, localDateOf } from '#common/domain/time.ts';
import { invoicing } from '../billing.ts';
import { buildCamt, insertSepaRun, PAYER_IBAN, uniqueEntry } from '../statements.ts';
import { csv, word } from './scene.ts';

export function listAccountingChanges(scene) {
  const { knex, owner, buildTenant, params } = scene;
  const { of, confirmed, series, customer } = scene;

  const paid = ({ id }, more) =>
    owner('POST /api/{tenantId}/ledger', {
      params,
      body: { bookingIds: [id], amountEur: 5, date: localDateOf(Date.now()), method: 'CASH', ...more },
    });
  const deposit = async () => ({
    bookingId: (await confirmed()).id,
    kind: 'deposit',
    text: 'Schlüssel',
    amountEur: 50,
  });
  const charged = async () => owner('POST /api/{tenantId}/charges', { params, body: await deposit() });
  const statement = async () => {
    const entry = uniqueEntry({ cents: 100, purpose: (await confirmed()).id });
    return { body: { file: new File([buildCamt([entry])], 'auszug.xml') } };
  };
  const bankEntry = async () =>
    (await owner('POST /api/{tenantId}/bank-statements', { params, ...(await statement()) })).entries[0];
  const bankAccount = { holder: 'Kim Konto', iban: PAYER_IBAN };
  let closedDays = 0;

  return {
    'POST /api/{tenantId}/handovers': () => charged().then(() => ({ body: {} })),
    'PUT /api/{tenantId}/handover-settings': () => ({ body: { treasuryName: word() } }),
    'POST /api/{tenantId}/closed-period': () => ({ body: { until: addDays('2001-01-01', closedDays++) } }),
    'POST /api/{tenantId}/treasury-payments': async () => ({
      body: csv('Kassenzeichen;Betrag;Datum', `${(await charged()).invoiceNumber};5;${localDateOf(Date.now())}`),
    }),
    'POST /api/{tenantId}/documents/collective': async () => ({ body: { recurringBookingId: (await series()).id } }),
    'POST /api/{tenantId}/ledger': async () => ({
      body: { bookingIds: [(await confirmed()).id], amountEur: 5, date: localDateOf(Date.now()), method: 'CASH' },
    }),
    'POST /api/{tenantId}/ledger/{id}/reverse': async () => ({ ...of(await paid(await confirmed())), body: {} }),
    'POST /api/{tenantId}/bank-statements': statement,
    'POST /api/{tenantId}/bank-entries/{id}/confirm': async () => of(await bankEntry()),
    'POST /api/{tenantId}/bank-entries/{id}/assign': async () => ({
      ...of(await bankEntry()),
      body: { shares: [{ customerId: (await customer()).id, amountEur: 1 }] },
    }),
    'POST /api/{tenantId}/bank-entries/set-aside': async () => ({ body: { ids: [(await bankEntry()).id] } }),
    'POST /api/{tenantId}/bank-entries/{id}/reopen': async () =>
      of(await owner('POST /api/{tenantId}/bank-entries/{id}/confirm', { ...of(await bankEntry()), body: {} })),
    'PUT /api/{tenantId}/customers/{id}/bank-account': async () => ({ ...of(await customer()), body: bankAccount }),
    'DELETE /api/{tenantId}/customers/{id}/bank-account': async () => {
      const holder = of(await customer());
      await owner('PUT /api/{tenantId}/customers/{id}/bank-account', { ...holder, body: bankAccount });
      return holder;
    },
    'POST /api/{tenantId}/sepa-runs': async () => {
      const town = await buildTenant(invoicing);
      const { id, customerId } = await town.book(await town.buildBookable(), { isCommitted: true });
      const body = {
        bookingIds: [id],
        amountEur: 5,
        date: localDateOf(Date.now()),
        method: 'CASH',
        allowsOverpayment: true,
      };
      await owner('POST /api/{tenantId}/ledger', { params: town.params, body });
      await owner('PUT /api/{tenantId}/customers/{id}/bank-account', {
        params: { ...town.params, id: customerId },
        body: bankAccount,
      });
      return { params: town.params, body: { kind: 'refund' } };
    },
    'POST /api/{tenantId}/sepa-runs/{id}/execute': async () => of(await insertSepaRun(knex, params)),
    'POST /api/{tenantId}/sepa-runs/{id}/discard': async () => of(await insertSepaRun(knex, params)),
    'POST /api/{tenantId}/ledger/set-off': async () => {
      const first = await confirmed();
      await paid(first, { amountEur: first.priceEur + 5, allowsOverpayment: true });
      return { body: { bookingIds: [(await confirmed({ customerId: first.customerId })).id] } };
    },
    'POST /api/{tenantId}/ledger/write-off': async () => ({
      body: { bookingIds: [(await confirmed()).id], kind: 'waiver', reason: 'Härtefall', amountEur: 1 },
    }),
    'POST /api/{tenantId}/charges': async () => ({ body: await deposit() }),
    'POST /api/{tenantId}/charges/{id}/reverse': async () => ({ ...of(await charged()), body: {} }),
    'POST /api/{tenantId}/charges/{id}/release': async () => ({ ...of(await charged()), body: {} }),
    'POST /api/{tenantId}/open-items/reminders': async () => ({ body: { bookingIds: [(await confirmed()).id] } }),
    'POST /api/{tenantId}/dunning/runs': async () => {
      const { invoiceNumber: number } = await charged();
      await knex('open_items')
        .where({ ...params, number })
        .update({ dueDate: '2020-01-01' });
      const [itemId] = await knex('open_items')
        .where({ ...params, number })
        .pluck('id');
      return { body: { notices: [{ itemId, level: 1 }] } };
    },
    'POST /api/{tenantId}/dunning/holds': async () => ({
      body: { bookingIds: [(await confirmed()).id], reason: 'Widerspruch' },
    }),
    'POST /api/{tenantId}/dunning/holds/lift': async () => {
      const body = { bookingIds: [(await confirmed()).id] };
      await owner('POST /api/{tenantId}/dunning/holds', { params, body: { ...body, reason: 'Widerspruch' } });
      return { body };
    },
  };
}
