/** What a change to a customer's people says in the history, and in a mail to them. */

import { difference, uniq } from 'es-toolkit';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { ClubMember, CustomerInput } from '#common/api/people/customers.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { clubRoleDescriptions, clubRoleLabels } from '#common/domain/clubs.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { fieldProblem } from '#common/errors.ts';

const listMails = (members: readonly ClubMember[]): string[] => members.map(({ mail }) => mail);

/** A program that knows only one of the two lists sends the other back as it has read it. */
export function chooseMembers(stored: readonly ClubMember[], input: CustomerInput): ClubMember[] {
  const known = listMails(stored);
  const { members = stored, bookerMails = known } = input;
  const twice = members.findIndex(({ mail }, index) => listMails(members).indexOf(mail) < index);
  if (twice !== -1) throw fieldProblem(`members.${twice}.mail`, 'Diese Adresse steht schon in der Liste.');
  const removed = new Set(difference(known, bookerMails));
  const added = difference(uniq(bookerMails), [...known, ...listMails(members)]);
  return [
    ...members.filter(({ mail }) => !removed.has(mail)),
    ...added.map((mail) => ({ mail, role: 'coach' as const })),
  ];
}

/** One line for each person whose role differs. The address stands in the values, where an erasure looks for it. */
export function describeRoleChanges(before: readonly ClubMember[], after: readonly ClubMember[]): FieldChange[] {
  const [old, now] = [before, after].map(
    (members) => new Map(members.map(({ mail, role }) => [mail, `${mail} (${clubRoleLabels[role]})`])),
  );
  return uniq(listMails([...before, ...after]))
    .map((mail) => ({ label: 'Person im Vereinskonto', from: old?.get(mail) ?? '', to: now?.get(mail) ?? '' }))
    .filter(({ from, to }) => from !== to);
}

export function mailRoles(
  { db, tenant }: TenantContext,
  club: CustomerRow,
  members: readonly ClubMember[],
  occasion: 'invited' | 'appointed',
): Promise<void> {
  const name = bookerNameOf(club);
  const { subject, text, button } = {
    invited: {
      subject: `Einladung in das Vereinskonto von ${name}`,
      text: `der Vorstand von ${name} lädt Sie in das Vereinskonto bei ${tenant.name} ein. Wenn Sie nicht dazugehören, müssen Sie nichts tun.`,
      button: 'Einladung ansehen',
    },
    appointed: {
      subject: `Ihr Zugang zum Vereinskonto von ${name}`,
      text: `Sie haben jetzt Zugang zum Vereinskonto von ${name} bei ${tenant.name}.`,
      button: 'Vereinskonto öffnen',
    },
  }[occasion];
  return enqueue(
    db,
    mailJob,
    members.map(({ mail, role }) => ({
      payload: {
        to: mail,
        subject,
        blocks: [
          greeting(''),
          { text },
          { facts: [[clubRoleLabels[role], clubRoleDescriptions[role]] as [string, string]] },
          { button, url: '/vereine' },
          {
            text: 'Melden Sie sich dafür mit dieser E-Mail-Adresse an. Wenn Sie noch kein Konto haben, registrieren Sie sich zuerst.',
          },
        ],
      },
    })),
  );
}
