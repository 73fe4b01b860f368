import { chunk } from 'es-toolkit';
import { greetAll } from '#backend/booking/records/mailings.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { recordHistory, type Happening } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { Audience, MessageInput } from '#common/api/office/messages.ts';
import { describeDates, leaveOut, listAddresses } from '#common/domain/messages.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { findRecipients, type RecipientRecord } from './recipients.ts';

/** Each row holds the whole text, and one statement must stay below the database's packet limit. */
const RECIPIENTS_AT_ONCE = 100;

export async function previewMessage(
  context: StaffContext,
  audience: Audience,
): Promise<{ recipients: RecipientRecord[]; fingerprint: string }> {
  // It reaches everyone's bookers, so the right to change one's own bookings is not enough.
  authorize(context, 'manageBookings', 'update');
  const recipients = await findRecipients(context.db, audience);
  const addresses = recipients
    .filter(({ obstacle }) => !obstacle)
    .map((one) => listAddresses(one).toSorted().join(' '));
  return { recipients, fingerprint: digestOf(JSON.stringify(addresses.toSorted())) };
}

function composeMail({ subject, text, listsDates }: MessageInput, recipient: RecipientRecord): MailContent {
  const { heading, facts, more } = describeDates(recipient);
  const dates = listsDates && facts.length > 0 ? [{ text: heading }, { facts }, ...(more ? [{ text: more }] : [])] : [];
  return { to: recipient.mail, alsoTo: recipient.alsoTo, subject, blocks: [greetAll(recipient), { text }, ...dates] };
}

/** The customer keeps the text, and each date that the preview named the subject. */
const listHappenings = (
  { subject, text }: MessageInput,
  { mail, alsoTo, customerPks, dates }: RecipientRecord,
): Happening[] => [
  ...customerPks.map((pk): Happening => ({
    action: 'customer.messaged',
    subjectId: customerIdOf(pk),
    note: `„${subject}“ an ${[mail, ...alsoTo].join(', ')}\n\n${text}`,
  })),
  ...dates.map(({ id }): Happening => ({ action: 'booking.messaged', subjectId: id, note: subject })),
];

/** Answers how many mails are sent. */
export const sendMessage = (outer: StaffContext, input: MessageInput): Promise<number> =>
  inTransaction(outer, async (context) => {
    const { recipients, fingerprint } = await previewMessage(context, input);
    if (input.fingerprint !== fingerprint) throw new Problem('message.stale');
    const reached = leaveOut(recipients, input.exceptMails);
    if (reached.length === 0) throw fieldProblem('exceptMails', 'Die Nachricht hätte keinen Empfänger.');

    const message = { ...input, subject: input.subject.replace(/\s+/g, ' ') };
    for (const batch of chunk(reached, RECIPIENTS_AT_ONCE)) {
      const mails = batch.map((one) => ({ bookingPk: one.bookingPk, payload: composeMail(message, one) }));
      await enqueue(context.db, mailJob, mails);
      await recordHistory(
        context,
        batch.flatMap((one) => listHappenings(message, one)),
      );
    }
    return reached.length;
  });
