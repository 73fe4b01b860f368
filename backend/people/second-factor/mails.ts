/** Whatever happens to a second factor is recorded and mailed, so that its holder notices what they did not do. */

import type { Context } from '#backend/platform/context.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { fullNameOf } from '#common/domain/names.ts';
import type { UserRow } from '../users/tables.ts';

const IF_NOT_YOU =
  'Wenn Sie das nicht waren, ändern Sie bitte sofort Ihr Passwort und wenden Sie sich an die Stelle, die diese Plattform betreut.';

const WORDING = {
  'user.factorActivated': {
    subject: 'Ihr zweiter Faktor ist eingerichtet',
    news: 'für Ihr Konto wurde eine Authenticator-App eingerichtet. Zur Anmeldung gehört ab jetzt ein Code aus dieser App.',
    advice: IF_NOT_YOU,
  },
  'user.factorRemoved': {
    subject: 'Ihr zweiter Faktor ist ausgeschaltet',
    news: 'der zweite Faktor Ihres Kontos wurde ausgeschaltet. Zur Anmeldung genügt wieder das Passwort.',
    advice: IF_NOT_YOU,
  },
  'user.factorReset': {
    subject: 'Ihr zweiter Faktor wurde zurückgesetzt',
    news: 'der zweite Faktor Ihres Kontos wurde zurückgesetzt. Die bisherige App und Ihre Wiederherstellungscodes gelten nicht mehr. Bitte melden Sie sich mit Ihrem Passwort an und richten Sie ihn neu ein.',
    advice:
      'Wenn Sie nicht darum gebeten haben, wenden Sie sich bitte sofort an die Stelle, die diese Plattform betreut.',
  },
  'user.recoveryCodesRenewed': {
    subject: 'Sie haben neue Wiederherstellungscodes',
    news: 'für Ihr Konto wurden neue Wiederherstellungscodes erstellt. Die bisherigen gelten nicht mehr.',
    advice: IF_NOT_YOU,
  },
  'user.recoveryCodeUsed': {
    subject: 'Ein Wiederherstellungscode wurde verwendet',
    news: 'für Ihr Konto wurde ein Wiederherstellungscode verwendet. Haben Sie ein neues Telefon, richten Sie die App bitte in den Einstellungen neu ein.',
    advice: IF_NOT_YOU,
  },
  'user.codesPaused': {
    subject: 'Mehrere falsche Codes für Ihr Konto',
    news: 'für Ihr Konto wurde das richtige Passwort, aber mehrmals ein falscher Code eingegeben.',
    advice: 'Wenn Sie das nicht waren, kennt jemand Ihr Passwort. Bitte ändern Sie es sofort.',
  },
} satisfies Partial<Record<HistoryAction, object>>;

export async function announceFactorChange(
  context: Omit<Context, 'services'>,
  user: UserRow,
  action: keyof typeof WORDING,
  facts: [label: string, value: string][] = [],
): Promise<void> {
  const { subject, news, advice } = WORDING[action];
  const blocks = [
    greeting(fullNameOf(user)),
    { text: news },
    knownFacts([['Zeitpunkt', `${formatDateTime(Date.now())} Uhr`], ...facts]),
    { text: advice },
    { button: 'Zu den Einstellungen', url: '/einstellungen' },
  ];
  await recordHistory(context, [{ action, subjectId: String(user.pk) }]);
  await enqueue(context.db, mailJob, [{ payload: { to: user.mail, subject, blocks } }]);
}
