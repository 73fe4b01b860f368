/** A club asks for its account, and the office decides. */

import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import { findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { lockCustomer } from '#backend/people/customers/store.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type SignedIn, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { retryIfTaken } from '#backend/platform/db/errors.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { ClubRequest, ClubRequestInput } from '#common/api/office/clubs.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import { saveCustomer } from '../customers/commands.ts';
import { clubRequestsTable, type ClubRequestRow } from './tables.ts';

const MOST_WAITING = 5;
const CLUB_FIELDS = ['company', 'street', 'zipCode', 'location', 'phone'] as const;

export async function findClubRequests(
  db: TenantDb,
  only: { 'club_requests.id'?: string; 'users.mail'?: string } = {},
): Promise<ClubRequest[]> {
  const rows = await db
    .from(clubRequestsTable)
    .join('users', 'users.pk', 'userPk')
    .where(only)
    .orderBy('club_requests.pk')
    .select<(ClubRequestRow & Record<'mail' | 'firstName' | 'lastName', string>)[]>(
      'club_requests.*',
      'mail',
      'firstName',
      'lastName',
    );
  return rows.map((row) => ({
    ...pick(row, ['id', ...CLUB_FIELDS, 'message', 'mail', 'timeCreated']),
    name: fullNameOf(row),
  }));
}

export const requestClubAccount = (outer: SignedIn<TenantContext>, input: ClubRequestInput): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db, tenant, viewer } = context;
    const own = db.from(clubRequestsTable).where({ userPk: viewer.pk });
    if (await own.clone().where({ company: input.company }).first('pk'))
      throw fieldProblem(
        'company',
        'Für diesen Verein haben Sie schon ein Konto beantragt. Wir melden uns per E-Mail.',
      );
    if ((await countOf(own)) >= MOST_WAITING)
      throw fieldProblem(
        'company',
        `Sie haben schon ${MOST_WAITING} Konten beantragt. Bitte warten Sie die Antwort ab.`,
      );
    const id = randomUUID();
    const row = { ...pick(input, [...CLUB_FIELDS, 'message']), id, userPk: viewer.pk, timeCreated: Date.now() };
    await db.insert(clubRequestsTable, [row]).catch(retryIfTaken);
    await recordHistory(context, [{ action: 'clubRequest.created', subjectId: id, note: input.company }]);
    const blocks = [
      { text: 'Ein Verein beantragt sein Konto im Portal. Bitte prüfen Sie, ob die Person für ihn sprechen darf.' },
      knownFacts([
        ['Verein', input.company],
        ['Beantragt von', fullNameOf(viewer.user)],
        ['E-Mail', viewer.user.id],
      ]),
      { button: 'Antrag prüfen', url: `/admin/kunden?tenant=${tenant.id}` },
    ];
    await enqueue(db, mailJob, [
      { payload: { to: tenant.mail, subject: `Vereinskonto beantragt: ${input.company}`, blocks } },
    ]);
  });

/** Of two clerks who decide at once, only one gets it. */
async function takeRequest(context: TenantContext, id: string): Promise<ClubRequest> {
  const { db } = context;
  authorize(context, 'manageBookings', 'update');
  const [request] = await findClubRequests(db, { 'club_requests.id': id });
  if (request && (await db.from(clubRequestsTable).where({ id }).delete()) > 0) return request;
  throw notFound('Über diesen Antrag wurde schon entschieden.');
}

/** A stored customer keeps its address: the request only adds an admin. Answers the customer number. */
export const confirmClubRequest = (outer: TenantContext, id: string, customerId?: string): Promise<string> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const request = await takeRequest(context, id);
    const stored = customerId ? await lockCustomer(db, customerId, 'customerId') : null;
    const others = listMembers(await findMemberships(db, stored ? [stored.pk] : [])).filter(
      ({ mail }) => mail !== request.mail,
    );
    const { pk } = await saveCustomer(context, {
      ...(stored ? { id: customerId } : pick(request, [...CLUB_FIELDS, 'name', 'mail'])),
      members: [...others, { mail: request.mail, role: 'admin' }],
    });
    const note = `${request.company} (${customerIdOf(pk)})`;
    await recordHistory(context, [{ action: 'clubRequest.confirmed', subjectId: id, note }]);
    return customerIdOf(pk);
  });

export const declineClubRequest = (outer: TenantContext, id: string, reason: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { company, name, mail } = await takeRequest(context, id);
    await recordHistory(context, [{ action: 'clubRequest.declined', subjectId: id, note: company }]);
    const blocks = [
      greeting(name),
      { text: `leider können wir Ihnen das Vereinskonto für ${company} nicht einrichten.` },
      knownFacts([['Begründung', reason]]),
    ];
    await enqueue(context.db, mailJob, [
      { payload: { to: mail, subject: `Ihr Antrag auf ein Vereinskonto für ${company}`, blocks } },
    ]);
  });
