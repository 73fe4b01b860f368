import { bookerMailsOf, changeBookerMails } from '#backend/people/customers/booker-mails.ts';
import { correctTypedMail } from '#backend/people/customers/store.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { BookingChange } from '../records/change.ts';
import { bookingsTable } from '../records/tables.ts';

/**
 * A customer that a booking has made has that booking's mail address, typing error included. Once staff have corrected it
 * in all its bookings, the customer follows, or its collective invoice would go to a stranger.
 */
export async function followCorrectedMails(context: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const { db } = context;
  const corrections = changes.flatMap(({ before, after, isQuiet }) => {
    const isSameBooker = before?.customerPk === after.customerPk && before.name === after.name;
    const isCorrected = isSameBooker && !isQuiet && before.mail && after.mail && before.mail !== after.mail;
    return isCorrected ? { pk: after.customerPk, from: before.mail, to: after.mail } : [];
  });
  for (const { pk, from, to } of new Map(corrections.map((one) => [`${one.pk} ${one.from}`, one])).values()) {
    if (await db.from(bookingsTable).where({ customerPk: pk, mail: from }).first('pk')) continue;
    if (!(await correctTypedMail(db, pk, from, to))) continue;
    const mails = (await bookerMailsOf(db, [pk])).get(pk) ?? [];
    const after = [...mails.filter((mail) => mail !== from), to];
    await changeBookerMails(db, [{ customerPk: pk, before: mails, after }]);
    await recordHistory(context, [
      { action: 'customer.updated', subjectId: customerIdOf(pk), changes: [{ label: 'E-Mail', from, to }] },
    ]);
  }
}
