/** Issues a contract, and concludes it. */

import { addByHand } from '#backend/accounting/payments/charges.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Acceptance, ContractInput } from '#common/api/booking/lettings.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros } from '#common/domain/money.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { bookingFilesTable, type ContractRecord, type LettingRecord } from '../letting-tables.ts';
import { sumDeposits } from '../records/price-lines.ts';
import { findBookings, getBooking } from '../records/queries.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { loadBookings, renewSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';
import { assertSeen, committed } from '../records/transitions.ts';
import { nameContract, typesetContract } from './letters.ts';
import { admitBooker, mailBooker, mailOffice } from './mails.ts';
import { countDeposits, loadOwnSources } from './money.ts';
import { findLapseTime } from './options.ts';
import {
  addFile,
  changeLetting,
  deleteFiles,
  getLetting,
  lockLetting,
  noteStep,
  saveLettings,
  wrongStep,
  type LetBooking,
  type LockedLetting,
} from './store.ts';

/** What a booker agrees to. A contract that names anything else is outdated. */
export const describeTerms = (booking: BookingRecord): string =>
  JSON.stringify([
    booking.timeBegin,
    booking.timeEnd,
    priceCentsOf(booking),
    sumDeposits(booking),
    booking.items.map(({ bookableId, amount }) => [bookableId, amount]),
  ]);

function assertStands(booking: BookingRecord): void {
  if (!occupies(booking.state)) throw wrongStep('Diese Buchung besteht nicht mehr.');
  if (booking.holdUntil !== null || booking.isUnproved)
    throw wrongStep('Diese Anfrage wartet noch auf eine Online-Zahlung oder auf die Bestätigung ihrer E-Mail-Adresse.');
}

export function assertContractSeen({ contract }: LettingRecord, expectedFileId: string | undefined): void {
  if (expectedFileId === undefined || expectedFileId === (contract?.fileId ?? '')) return;
  throw new Problem('entity.stale', {
    detail: 'Jemand anderes hat inzwischen einen Vertrag ausgestellt. Bitte sehen Sie sich diesen zuerst an.',
  });
}

export async function issueContract(outer: TenantContext, id: string, input: ContractInput): Promise<void> {
  const seen = await getBooking(outer, id);
  authorizeOnBooking(outer, 'update', seen);
  assertStands(seen);
  assertSeen(seen, input.version);
  const standingCents = countDeposits(await catalogueOf(outer.db), seen, await loadOwnSources(outer.db, seen));
  const askedCents = toCents(input.depositEur ?? 0);
  if (askedCents > 0) authorizeOnBooking(outer, 'update', seen, 'manageFinances');
  if (askedCents > 0 && standingCents > 0)
    throw fieldProblem('depositEur', `Zu dieser Buchung gehört schon eine Kaution von ${formatCents(standingCents)}.`);
  const depositCents = standingCents + askedCents;
  const { optionUntil } = await getLetting(outer.db, seen);
  const content = await typesetContract(outer, seen, { depositCents, optionUntil, agreements: input.agreements });

  await changeLetting(outer, id, async (context, { booking, letting }) => {
    const { db, tenant } = context;
    assertSeen(booking, seen.version);
    assertContractSeen(letting, input.expectedFileId);
    if (letting.statement) throw wrongStep('Diese Vermietung ist schon abgerechnet.');
    // A contract that was concluded stays among the files.
    if (letting.contract?.timeAccepted === null)
      await deleteFiles(db, db.from(bookingFilesTable).where({ id: letting.contract.fileId }));
    const title = nameContract(tenant);
    const name = `${title} ${booking.id}.pdf`;
    const contract: ContractRecord = {
      title,
      fileId: await addFile(db, booking, { name, kind: 'contract', content, mediaType: 'application/pdf' }),
      terms: describeTerms(booking),
      agreements: input.agreements,
      depositEur: toEuros(depositCents),
      timeIssued: Date.now(),
      timeAccepted: null,
      acceptedBy: null,
    };
    await saveLettings(db, [{ booking, letting: { ...letting, contract } }]);
    await noteStep(context, booking, 'booking.contractIssued', title);
    await mailBooker(context, booking, {
      subject: `${title} zu Ihrer Buchung ${booking.id}`,
      text: `bitte lesen Sie das Dokument „${title}“ und nehmen Sie es online an. Sie können es auch ausdrucken und uns unterschrieben zurückgeben.${letting.contract ? ' Es ersetzt die frühere Fassung.' : ''}`,
      facts: [
        ['Preis', formatCents(priceCentsOf(booking))],
        ['Kaution', depositCents > 0 ? formatCents(depositCents) : ''],
      ],
      button: `${title} ansehen`,
    });
  });
}

function getOpenContract({ booking, letting: { contract } }: LetBooking): ContractRecord {
  assertStands(booking);
  if (!contract) throw wrongStep('Zu dieser Buchung wurde kein Vertrag ausgestellt.');
  if (contract.terms !== describeTerms(booking))
    throw wrongStep('Die Buchung wurde seit der Ausstellung geändert. Der Vertrag muss neu ausgestellt werden.');
  return contract;
}

/** Releases a request, and charges the deposit that the contract names on the same invoice. */
export async function concludeContract(
  context: TenantContext,
  locked: LockedLetting,
  acceptedBy: string | null,
): Promise<void> {
  const { db } = context;
  const { catalogue, booking, letting } = locked;
  const contract = { ...getOpenContract(locked), timeAccepted: Date.now(), acceptedBy };
  await saveLettings(db, [{ booking, letting: { ...letting, contract } }]);
  const how = acceptedBy === null ? 'unterschrieben abgelegt' : `online von ${acceptedBy}`;
  await noteStep(context, booking, 'booking.contractAccepted', `${contract.title}, ${how}`);

  const posting = startPosting();
  await loadBookings(db, posting.ledger, [booking]);
  const source = renewSource(posting.ledger, catalogue, booking);
  const sources = await loadOwnSources(db, booking, posting.ledger);
  if (contract.depositEur > 0 && countDeposits(catalogue, booking, sources) === 0)
    addByHand(context, posting.ledger, source, { kind: 'deposit', text: 'Kaution', amountEur: contract.depositEur });
  const changes = booking.state === 'requested' ? [{ before: booking, after: committed(booking) }] : [];
  await storeChanges(context, catalogue, changes, { posting, locked: [booking] });
}

export const acceptContract = (outer: TenantContext, id: string, { token, fileId, name }: Acceptance): Promise<void> =>
  inTransaction(outer, async (context) => {
    await admitBooker(context, (await findBookings(context.db, [id]))[0], token);
    const locked = await lockLetting(context.db, id);
    const { booking, letting } = locked;
    // The booking may have passed on while we waited for its lock.
    await admitBooker(context, booking, token);
    const contract = getOpenContract(locked);
    if (contract.fileId !== fileId)
      throw new Problem('entity.stale', {
        detail: 'Es gibt inzwischen eine neue Fassung. Bitte lesen Sie diese zuerst.',
      });
    if (contract.timeAccepted !== null) return;
    if (letting.optionUntil !== null && Date.now() >= findLapseTime(letting.optionUntil))
      throw wrongStep('Die Reservierung ist abgelaufen. Bitte wenden Sie sich an den Anbieter.');

    await concludeContract(context, locked, name);
    await mailBooker(context, booking, {
      subject: `${contract.title} angenommen (${booking.id})`,
      text: `Sie haben das Dokument „${contract.title}“ angenommen. Bitte speichern Sie es für Ihre Unterlagen.`,
      facts: [['Angenommen', `${formatDateTime(Date.now())} Uhr von ${name}`]],
      button: 'Unterlagen ansehen',
    });
    await mailOffice(context, booking, {
      subject: `${contract.title} ${booking.id} wurde angenommen`,
      text: `${name} hat online angenommen. Die Buchung ist freigegeben.`,
    });
  });
