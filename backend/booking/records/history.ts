import { customerIdOf } from '#backend/people/customers/tables.ts';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { changesOfFacts } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { listAnswerChanges } from './answers.ts';
import { changesState, type BookingChange } from './change.ts';
import { NOTE_LABEL } from './internal-note.ts';
import { findPricedGroup, listLines, sumDeposits } from './price-lines.ts';
import { describeItems, priceCentsOf, type BookingRecord } from './record.ts';

type Accounts = Awaited<ReturnType<typeof mailsOfUsers>>;

const describeLinesByHand = ({ items }: BookingRecord): string =>
  items
    .flatMap((item) =>
      listLines(item)
        .filter(({ byHand }) => byHand)
        .map(({ name, grossCents }) => `${name || item.snapshot.title} ${formatCents(grossCents)}`),
    )
    .join(', ');

const factsOf = (booking: BookingRecord, accounts: Accounts): Record<string, string> => ({
  Status: stateLabels[booking.state],
  'Adresse des Gastes': booking.isUnproved ? 'unbestätigt' : 'bestätigt',
  Zeitraum: formatPeriod(booking),
  Buchungsobjekte: describeItems(booking),
  Preis: formatCents(priceCentsOf(booking)),
  Kaution: formatCents(sumDeposits(booking)),
  Stornogebühr: formatCents(booking.cancellationFeeCents),
  Tarifgruppe: findPricedGroup(booking)?.name ?? '',
  'Positionen von Hand': describeLinesByHand(booking),
  Gutschein: booking.coupon?.id ?? '',
  Gezahlt: formatCents(booking.paidCents - booking.forgivenCents),
  Ausgebucht: formatCents(booking.forgivenCents),
  Kunde: customerIdOf(booking.customerPk),
  Benutzerkonto: accounts.get(booking.assignedUserPk) ?? '',
  Name: booking.name,
  Firma: booking.company,
  'E-Mail': booking.mail,
  Telefon: booking.phone,
  Anschrift: `${booking.street} ${booking.zipCode} ${booking.location}`.trim(),
  Kommentar: booking.comment,
  [NOTE_LABEL]: booking.internalNote,
});

const differences = ({ before, after }: BookingChange, accounts: Accounts): FieldChange[] =>
  before
    ? [
        ...changesOfFacts(factsOf(before, accounts), factsOf(after, accounts)),
        ...listAnswerChanges(before.answers, after.answers),
      ]
    : [];

const ACTION_OF_STATE: Record<BookingState, HistoryAction> = {
  requested: 'booking.updated',
  confirmed: 'booking.committed',
  declined: 'booking.declined',
  cancelled: 'booking.cancelled',
};

function actionOf(change: BookingChange): HistoryAction {
  if (!change.before) return 'booking.created';
  return changesState(change) ? ACTION_OF_STATE[change.after.state] : 'booking.updated';
}

export async function recordBookingHistory(context: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const bookerPks = changes.flatMap(({ before, after }) =>
    before && before.assignedUserPk !== after.assignedUserPk ? [before.assignedUserPk, after.assignedUserPk] : [],
  );
  const accounts: Accounts = bookerPks.length > 0 ? await mailsOfUsers(context.db, bookerPks) : new Map();
  await recordHistory(
    context,
    await mapInTurns(changes, (change) => ({
      action: actionOf(change),
      subjectId: change.after.id,
      actorPk: change.actorPk,
      note: change.note,
      changes: differences(change, accounts),
    })),
  );
}
