/** Tries out mail settings before they are saved. */

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MailPreview, TestMailResult } from '#common/api/platform/mail.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import type { Context, SignedIn } from '../context.ts';
import type { Services } from '../services.ts';
import { renderSubmitted } from '../templates.ts';
import { assertMailAccountComplete } from './account.ts';
import { greeting, type MailContent } from './content.ts';
import { deliver } from './delivery.ts';
import { layOutMail, templateDataOf } from './layout.ts';
import { endPauses, identifyAccount } from './pauses.ts';
import { hasMailServer, type Sender } from './sender.ts';

const MARKER = 'Diese Testmail zeigt, wie Ihre Nachrichten aussehen.';

const sampleFor = (to: string, name: string): MailContent => ({
  to,
  subject: 'Testmail',
  blocks: [
    greeting(name),
    { text: MARKER },
    {
      facts: [
        ['Buchungsnummer', 'TEST-0000'],
        ['Angebot', 'Beispielhalle'],
        ['Preis', '25,00 €'],
      ],
    },
    { button: 'Zum Portal', url: '/' },
  ],
});

/** Refuses a request whose `field` holds a template that is faulty, or that would send mails without their content. */
export async function assertMailTemplateWorks(
  { publicUrl }: Services,
  template: string | undefined,
  field: string,
): Promise<void> {
  if (!template) return;
  const data = templateDataOf(sampleFor('', ''), { name: 'Absender', contactLines: [] }, publicUrl);
  if ((await renderSubmitted(template, data, field)).includes(MARKER)) return;
  throw fieldProblem(field, 'In der Vorlage fehlt {{ content }}, der Platz für den Inhalt der Nachricht.');
}

export const previewMail = ({ publicUrl }: Services, sender: Sender): Promise<MailPreview> =>
  layOutMail(sampleFor('', 'Erika Musterfrau'), sender, publicUrl);

/** A proxy in front ends a request after a minute, long before a mail is given up. */
async function loseTestPatience(): Promise<never> {
  await sleep(45_000, undefined, { ref: false });
  throw new Error('Der Mailserver hat die Testmail nach 45 Sekunden noch nicht bestätigt. Sie kann noch ankommen.');
}

/** Goes to the one who asks and to nobody else, at once and past the outbox, so that a failure can be shown. */
export async function sendTestMail(
  { db, services, viewer: { user } }: SignedIn<Context>,
  sender: Sender,
): Promise<TestMailResult> {
  if (sender.account) assertMailAccountComplete(sender.account);
  const content = sampleFor(user.id, fullNameOf(user));
  const letter = {
    to: [content.to],
    subject: content.subject,
    ...(await layOutMail(content, sender, services.publicUrl)),
  };
  try {
    await Promise.race([deliver(services, sender, letter, `${Date.now()}-test-${randomUUID()}`), loseTestPatience()]);
  } catch (error) {
    throw new Problem('mail.notSent', { detail: (error as Error).message });
  }
  await endPauses(db, [identifyAccount(services, sender)]);
  return { to: content.to, isWrittenToFile: !hasMailServer(services, sender) };
}
