/** Anyone can put any address on the list, so these mails hold nothing that was typed. */

import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue, purgeEntries } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { sealedMailJob, sealMail } from '#backend/platform/links/jobs.ts';
import { greeting, knownFacts, type MailBlock } from '#backend/platform/mail/content.ts';
import { formatDay, formatPeriod, formatTime } from '#common/domain/format.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import type { WaitingRow } from '../waiting-tables.ts';
import { describeWish, findErasureTime, signEntry } from './entries.ts';

interface Wording {
  subject: string;
  opening: string;
  /** Given the address of the entry's page. */
  closing?: (url: string, entry: WaitingRow) => MailBlock[];
}

const offerLink = (url: string): MailBlock => ({ button: 'Eintrag ansehen oder austragen', url, isSecondary: true });

const WORDINGS = {
  joined: {
    subject: 'Sie stehen auf der Warteliste',
    opening:
      'Sie stehen auf der Warteliste. Wird etwas frei und Sie sind an der Reihe, reservieren wir es für Sie und schreiben Ihnen. Das kostet nichts und verpflichtet Sie zu nichts.',
    closing: (url) => [offerLink(url), { text: 'Wenn Sie sich nicht eingetragen haben, müssen Sie nichts tun.' }],
  },
  joinedAgain: {
    subject: 'Sie stehen schon auf der Warteliste',
    opening:
      'Sie stehen bereits auf dieser Warteliste und behalten Ihren Platz. Für eine andere Anzahl tragen Sie sich bitte aus und neu ein.',
    closing: (url) => [offerLink(url)],
  },
  offered: {
    subject: 'Für Sie frei geworden',
    opening: 'worauf Sie warten, ist frei geworden. Wir haben es für Sie reserviert.',
    closing: (url, { offeredUntil }) => [
      {
        text: `Bitte buchen Sie bis ${formatDay(Number(offeredUntil))}, ${formatTime(Number(offeredUntil))} Uhr. Danach bieten wir es der nächsten Person an.`,
      },
      { button: 'Buchen oder ablehnen', url },
    ],
  },
  withdrawn: {
    subject: 'Reservierung zurückgenommen',
    opening:
      'was wir für Sie reserviert hatten, ist leider doch nicht verfügbar. Sie behalten Ihren Platz auf der Warteliste.',
    closing: (url) => [offerLink(url)],
  },
  lapsed: {
    subject: 'Reservierung abgelaufen',
    opening: 'die Reservierung für Sie ist abgelaufen, und Sie stehen nicht mehr auf der Warteliste.',
  },
  removed: {
    subject: 'Von der Warteliste genommen',
    opening: 'wir haben Sie von der Warteliste genommen. Bei Fragen antworten Sie bitte auf diese E-Mail.',
  },
  closed: {
    subject: 'Warteliste geschlossen',
    opening:
      'worauf Sie warten, wurde leider abgesagt oder wird nicht mehr angeboten. Ihren Eintrag haben wir gelöscht.',
  },
} satisfies Record<string, Wording>;

export type Occasion = keyof typeof WORDINGS;

export async function mailEntries(
  { db, services, tenant }: TenantContext,
  catalogue: Catalogue,
  occasion: Occasion,
  entries: readonly WaitingRow[],
): Promise<void> {
  const { subject, opening, closing }: Wording = WORDINGS[occasion];
  const mails = entries.map((entry) => {
    const wish = describeWish(catalogue, entry);
    const blocks = [
      greeting(''),
      { text: opening },
      knownFacts([
        ['Angebot', wish],
        ['Termin', formatPeriod(entry)],
      ]),
      ...(closing?.(`/waiting-list/${tenant.id}?token=${signEntry(services, entry.id)}`, entry) ?? []),
    ];
    const mail = sealMail(services, { to: entry.mail, subject: `${subject}: ${wish}`, blocks });
    return { payload: { ...mail, waitingId: entry.id, keptUntil: findErasureTime(entry) } };
  });
  await enqueue(db, sealedMailJob, mails);
}

/** The outbox would keep their addresses for another month. */
export async function eraseEntryMails({ db }: TenantContext, entries: readonly WaitingRow[]): Promise<void> {
  if (entries.length === 0) return;
  const ids = entries.map(({ id }) => id);
  await purgeEntries(db, (mails) =>
    mails
      .where({ tenantId: db.tenantId, bookingPk: null, kind: sealedMailJob.kind })
      .whereRaw(`JSON_UNQUOTE(JSON_EXTRACT(payload, '$.waitingId')) IN (${ids.map(() => '?').join()})`, ids),
  );
}

/** An entry that has left its list early has left its mails behind. */
export const dropPastEntryMails: TimedJob = {
  name: 'waiting list mails',
  everyMs: HOUR_MS,
  async run({ db }): Promise<void> {
    await purgeEntries(db, (mails) =>
      mails
        .where({ bookingPk: null, kind: sealedMailJob.kind })
        .whereRaw("CAST(JSON_EXTRACT(payload, '$.keptUntil') AS SIGNED) <= ?", [Date.now()]),
    );
  },
};
