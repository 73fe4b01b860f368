/** The final statement: it bills readings and damage, sets the deposits off, and leaves the rest to refund. */

import { clamp, sumBy } from 'es-toolkit';
import { countHeldDeposit, listStanding } from '#backend/accounting/ledger/charging.ts';
import { sumCents, type Source } from '#backend/accounting/ledger/ledger.ts';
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
import {
  describeRest,
  formatQuantity,
  formatUnitPrice,
  listStatementRows,
  measureConsumption,
  priceConsumption,
} from '#common/domain/lettings.ts';
import { toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { priceReading, type ReadingTerms } from '#common/domain/pricing.ts';
import { Problem } from '#common/errors.ts';
import { listReadings } from '../records/price-lines.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { mailBooker } from './mails.ts';
import { countAdvance, loadOwnSources } from './money.ts';
import { assertProtocolSeen } from './protocols.ts';
import { lockLetting, noteStep, saveLettings, wrongStep, type LockedLetting } from './store.ts';

/** The terms of the fee schedule for a meter of that name, which take the place of a typed price. */
const findTerms = (booking: BookingRecord, { name }: Reading): ReadingTerms | undefined =>
  listReadings(booking).find(({ reading }) => reading.name === name)?.reading;

function chargeReading(booking: BookingRecord, reading: Reading): WantedCharge {
  const { name, unit, unitPriceEur, taxRate } = reading;
  const quantity = measureConsumption(reading) ?? 0;
  const terms = findTerms(booking, reading);
  if (terms)
    return {
      kind: 'extra',
      text: `${name}: ${formatQuantity(quantity, terms.readingUnit || unit)}`,
      amountEur: toEuros(priceReading(terms, quantity)),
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

export function draftStatement(letting: LockedLetting, sources: readonly Source[], advanceCents: Cents): Statement {
  const charges = listCharges(letting);
  const openCents = sumClaims(listClaims(sources).filter(({ charge }) => charge.kind !== 'deposit'));
  const depositCents = sumBy(listDeposits(sources), ({ source, charge }) => countHeldDeposit(source, charge));
  const ownCents = sumCents(sources.flatMap(listSpareCredit));
  const billedCents = sumBy(charges, ({ amountEur }) => toCents(amountEur));
  // An advance pays what the booking's own money leaves open, and the rest of it stays an advance.
  const creditCents = ownCents + clamp(openCents + billedCents - depositCents - ownCents, 0, advanceCents);
  return {
    lines: charges.map(({ text, amountEur }) => ({ text, amountEur: toEuros(toCents(amountEur)) })),
    openEur: toEuros(openCents),
    depositEur: toEuros(depositCents),
    creditEur: toEuros(creditCents),
    restEur: toEuros(depositCents + creditCents - openCents - billedCents),
    timeSettled: null,
    isPaidOut: false,
    isOfFormerBooker: false,
  };
}

export const settleLetting = (outer: TenantContext, id: string, input: StatementInput): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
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
      const sources = await loadOwnSources(db, booking, ledger);
      const draft = draftStatement(locked, sources, await countAdvance(db, booking));
      if (input.expectedRestEur !== undefined && toCents(input.expectedRestEur) !== toCents(draft.restEur))
        throw new Problem('entity.stale', {
          detail: 'Die Beträge haben sich inzwischen geändert. Bitte prüfen Sie sie neu.',
        });

      for (const deposit of listDeposits(sources)) releaseDeposit(ledger, deposit, viewer?.pk ?? null);
      for (const charge of listCharges(locked)) addByHand(context, ledger, source, charge);
      await settleByItself(db, ledger);
      const credit = sources.flatMap(listSpareCredit);
      // Money that another date of its series has freed settles the new charges too, and must not be asked for again.
      const restCents = sumCents(credit) - sumClaims(listClaims(sources));
      const creditCents = toCents(draft.creditEur) + restCents - toCents(draft.restEur);
      if (input.payout) payOut(context, ledger, source, credit, { ...input.payout, reference: 'Endabrechnung' });

      const statement = {
        ...draft,
        creditEur: toEuros(creditCents),
        restEur: toEuros(restCents),
        timeSettled: ledger.time,
        isPaidOut: Boolean(input.payout) && credit.length > 0,
      };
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
