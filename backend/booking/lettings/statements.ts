/** The final statement: it bills readings and damage, sets the deposits off, and leaves the rest to refund. */

import { sumBy } from 'es-toolkit';
import { countHeldDeposit, listStanding } from '#backend/accounting/ledger/charging.ts';
import { Ledger, sumCents, type Source } from '#backend/accounting/ledger/ledger.ts';
import { readAccounts } from '#backend/accounting/ledger/loading.ts';
import { releaseDeposit } from '#backend/accounting/ledger/paying.ts';
import {
  listClaims,
  listSpareCredit,
  settleByItself,
  sumClaims,
  type Claim,
} from '#backend/accounting/ledger/settling.ts';
import { addByHand, payOut, type WantedCharge } from '#backend/accounting/payments/charges.ts';
import { noteAction } from '#backend/accounting/payments/commands.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Reading, Statement, StatementInput } from '#common/api/booking/lettings.ts';
import { defined } from '#common/defined.ts';
import { describeCalculation } from '#common/domain/fee-calculation.ts';
import { formatUnitPrice } from '#common/domain/fee-labels.ts';
import {
  describeRest,
  formatQuantity,
  listStatementRows,
  measureConsumption,
  priceConsumption,
} from '#common/domain/lettings.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { priceReading, type ReadingTerms } from '#common/domain/pricing.ts';
import { Problem } from '#common/errors.ts';
import { listReadings } from '../records/price-lines.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { renewSource } from '../records/sources.ts';
import { mailBooker } from './mails.ts';
import { loadOwnSources } from './money.ts';
import { assertProtocolSeen } from './protocols.ts';
import { lockLetting, noteStep, saveLettings, wrongStep, type LockedLetting } from './store.ts';

/** The terms of the fee schedule for a meter of that name, which take the place of a typed price. */
const findTerms = (booking: BookingRecord, { name }: Reading): ReadingTerms | undefined =>
  listReadings(booking).find(({ reading }) => reading.name === name)?.reading;

function chargeReading(booking: BookingRecord, reading: Reading): WantedCharge {
  const { name, unit, unitPriceEur, taxRate } = reading;
  const quantity = measureConsumption(reading) ?? 0;
  const terms = findTerms(booking, reading);
  const counted = terms?.countsStarted ? Math.ceil(quantity) : quantity;
  if (terms)
    return {
      kind: 'extra',
      text: `${name}: ${formatQuantity(quantity, terms.readingUnit || unit)}`,
      amountEur: toEuros(priceReading(terms, quantity)),
      calculation: describeCalculation(terms, terms.rate, counted, terms.hallUnits),
      taxRate: terms.taxRate,
      budgetAccount: terms.budgetAccount || undefined,
      costCentre: terms.costCentre || undefined,
    };
  const text = `${name}: ${formatQuantity(quantity, unit)} zu je ${formatUnitPrice(unitPriceEur ?? 0)}`;
  return { kind: 'extra', text, amountEur: toEuros(priceConsumption(quantity, unitPriceEur ?? 0)), taxRate };
}

function listCharges({ booking, letting }: LockedLetting): WantedCharge[] {
  const { readings = [], damages = [] } = letting.protocol ?? {};
  const consumed = readings.map((reading) => chargeReading(booking, reading));
  // Compensation is no payment for a service, and so bears no tax.
  const damaged = damages
    .filter(({ isPrior }) => !isPrior)
    .map(({ text, amountEur }): WantedCharge => ({
      kind: 'extra',
      text: `Schadenersatz: ${text}`,
      amountEur: amountEur ?? 0,
    }));
  return [...consumed, ...damaged].filter(({ amountEur }) => toCents(amountEur) > 0);
}

/** What was left empty is asked for, so that nothing goes unbilled by oversight. */
export function findObstacle({ booking, letting }: LockedLetting): string | null {
  if (letting.statement) return 'Diese Vermietung ist schon abgerechnet.';
  if (booking.state !== 'confirmed') return 'Nur eine freigegebene Buchung kann abgerechnet werden.';
  if (!letting.protocol || letting.timeReturned === null) return 'Bitte erfassen Sie zuerst die Rückgabe.';
  const { readings } = letting.protocol;
  const unread = listReadings(booking).find(({ reading }) => !readings.some(({ name }) => name === reading.name));
  if (unread) return `Die Entgeltordnung berechnet „${unread.reading.name}“. Bitte tragen Sie diesen Zähler ein.`;
  for (const reading of readings) {
    const quantity = measureConsumption(reading);
    if (quantity === null) return `Für „${reading.name}“ fehlt ein Zählerstand.`;
    if (quantity > 0 && reading.unitPriceEur === null && !findTerms(booking, reading))
      return `Für „${reading.name}“ fehlt der Preis je Einheit. Tragen Sie 0 ein, wenn der Verbrauch nichts kostet.`;
  }
  const unpriced = letting.protocol.damages.find(({ isPrior, amountEur }) => !isPrior && amountEur === null);
  return unpriced ? `Für „${unpriced.text}“ fehlen die Kosten. Tragen Sie 0 ein, wenn Sie nichts berechnen.` : null;
}

const listDeposits = (sources: readonly Source[]): Claim[] =>
  sources.flatMap((source) =>
    listStanding(source).flatMap((charge) => (charge.kind === 'deposit' ? { source, charge } : [])),
  );

/** Works the statement into the ledger. The preview does the same on a ledger that is never saved, so that both agree. */
async function postStatement(
  context: TenantContext,
  ledger: Ledger,
  source: Source,
  locked: LockedLetting,
): Promise<Statement> {
  const sources = await loadOwnSources(context.db, locked.booking, ledger);
  const [charges, deposits] = [listCharges(locked), listDeposits(sources)];
  const openCents = sumClaims(listClaims(sources).filter(({ charge }) => charge.kind !== 'deposit'));
  const depositCents = sumBy(deposits, (deposit) => countHeldDeposit(deposit.source, deposit.charge));
  const billedCents = sumBy(charges, ({ amountEur }) => toCents(amountEur));

  for (const deposit of deposits) releaseDeposit(ledger, deposit, context.viewer?.pk ?? null);
  for (const charge of charges) addByHand(context, ledger, source, charge);
  await settleByItself(context.db, ledger);
  const restCents = sumCents(sources.flatMap(listSpareCredit)) - sumClaims(listClaims(sources));
  return {
    lines: charges.map(({ text, amountEur }) => ({ text, amountEur: toEuros(toCents(amountEur)) })),
    openEur: toEuros(openCents),
    depositEur: toEuros(depositCents),
    // It is the booking's own credit, and what an advance or money freed on its series or invoice has paid.
    creditEur: toEuros(restCents + openCents + billedCents - depositCents),
    restEur: toEuros(restCents),
    timeSettled: null,
    isPaidOut: false,
    isOfFormerBooker: false,
  };
}

export async function previewStatement(context: TenantContext, whole: LockedLetting): Promise<Statement> {
  const { catalogue, booking } = whole;
  const ledger = new Ledger();
  await readAccounts(context.db, ledger, [booking.customerPk]);
  await loadOwnSources(context.db, booking, ledger);
  return postStatement(context, ledger, renewSource(ledger, catalogue, booking), whole);
}

export const settleLetting = (outer: TenantContext, id: string, input: StatementInput): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const locked = await lockLetting(db, id);
    const { booking, letting } = locked;
    authorizeOnBooking(context, 'read', booking);
    authorizeOnBooking(context, 'update', booking, 'manageFinances');
    assertProtocolSeen(letting, input.version);
    const obstacle = booking.isErased ? 'Die Personendaten dieser Buchung wurden gelöscht.' : findObstacle(locked);
    if (obstacle) throw wrongStep(obstacle);

    await changeLedger(context, { bookingIds: [booking.id] }, async (change) => {
      const { ledger } = change;
      const source = defined(change.sources[0]);
      const draft = await postStatement(context, ledger, source, locked);
      if (input.expectedRestEur !== undefined && toCents(input.expectedRestEur) !== toCents(draft.restEur))
        throw new Problem('entity.stale', {
          detail: 'Die Beträge haben sich inzwischen geändert. Bitte prüfen Sie sie neu.',
        });

      const credit = ledger.listSources(booking.id, booking.customerPk).flatMap(listSpareCredit);
      if (input.payout) payOut(context, ledger, source, credit, { ...input.payout, reference: 'Endabrechnung' });

      const statement = { ...draft, timeSettled: ledger.time, isPaidOut: Boolean(input.payout) && credit.length > 0 };
      await saveLettings(db, [{ booking, letting: { ...letting, statement } }]);
      const outcome = defined(listStatementRows(statement).at(-1)).join(': ');
      await noteAction(context, change, source.customerPk, `Endabrechnung ${booking.id}, ${outcome}`);
      await noteStep(context, booking, 'booking.settled', outcome);
      await mailBooker(context, booking, {
        subject: `Endabrechnung zu Ihrer Buchung ${booking.id}`,
        text: `vielen Dank für die Rückgabe. ${describeRest(statement)}`,
        facts: listStatementRows(statement),
        button: 'Unterlagen ansehen',
      });
    });
  });
