import type { Db } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { formatDate, formatDateTime } from '#common/domain/format.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { DAY_MS, HOUR_MS } from '#common/domain/time.ts';
import { findLastDay, findTokens, judgeToken, type TokenRecord } from './queries.ts';
import { apiTokensTable } from './tables.ts';

export const REMINDER_MS = 14 * DAY_MS;

function composeReminder(token: TokenRecord): MailContent {
  const { user } = defined(token.maker);
  return {
    to: user.id,
    subject: `Das Token für „${token.name}“ läuft bald ab`,
    blocks: [
      greeting(fullNameOf(user)),
      {
        text: 'ein Token, das Sie erstellt haben, läuft bald ab. Wird das Programm noch gebraucht, erstellen Sie bitte ein neues und tragen Sie es dort ein.',
      },
      knownFacts([
        ['Programm', token.name],
        ['Gültig bis', formatDate(findLastDay(token))],
        ['Zuletzt benutzt', token.timeLastUsed === null ? 'noch nie' : formatDateTime(token.timeLastUsed)],
      ]),
      { button: 'Tokens öffnen', url: `/admin/tokens?tenant=${encodeURIComponent(token.tenantId)}` },
    ],
  };
}

async function remindMaker(db: Db, token: TokenRecord): Promise<void> {
  // Only the server whose update finds the row sends the mail.
  const due = db.acrossTenants(apiTokensTable).where({ pk: token.pk, isReminderDue: 1 });
  if ((await due.update({ isReminderDue: 0 })) && judgeToken(token) === 'active')
    await enqueue(db.forTenant(token.tenantId), mailJob, [{ payload: composeReminder(token) }]);
}

/** A program whose token has run out would otherwise stop without anyone knowing why. */
export const remindOfExpiringTokens: TimedJob = {
  name: 'tokens',
  everyMs: HOUR_MS,
  async run({ db }): Promise<void> {
    const due = db
      .acrossTenants(apiTokensTable)
      .where({ isReminderDue: 1 })
      .where('expiresAt', '<=', Date.now() + REMINDER_MS);
    for (const token of await findTokens(db, due))
      await db.transaction((transaction) => remindMaker(transaction, token));
  },
};
