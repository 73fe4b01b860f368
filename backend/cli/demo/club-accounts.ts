import { requestClubAccount } from '#backend/office/clubs/requests.ts';
import { changeMembers, findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import { insertUser } from '#backend/people/users/commands.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { defined } from '#common/defined.ts';
import type { DemoTown } from './town.ts';

/** The town's TSV gets an admin and a treasurer. */
async function appointBoard({ db }: StaffContext, adminMail: string): Promise<void> {
  const [club] = await db.from(customersTable).where('company', 'like', 'TSV Musterstadt%').orderBy('pk');
  const { pk } = defined(club);
  const coaches = listMembers(await findMemberships(db, [pk]));
  await changeMembers(db, pk, coaches, [
    ...coaches,
    { mail: adminMail, role: 'admin' },
    { mail: 'karla.kasse@verein.example', role: 'treasurer' },
  ]);
}

export const addClubAccount = ({ sport }: DemoTown): Promise<void> =>
  appointBoard(sport, 'viktor.vorstand@verein.example');

/** Whoever tries the city is a club's admin too, and so can see the portal's side. Another club asks for its account. */
export async function addCityClubAccounts({ sport }: DemoTown): Promise<void> {
  await appointBoard(sport, sport.viewer.user.id);
  const chair = { mail: 'pia.paddel@verein.example', firstName: 'Pia', lastName: 'Paddel', isVerified: 1 } as const;
  const viewer = defined(await findPersonByPk(sport.db, await insertUser(sport.db, chair)));
  await requestClubAccount(
    { ...sport, viewer, actorRole: 'visitor' },
    {
      company: 'Kanuclub Musterbach e. V.',
      street: 'Am Musterbach 3',
      zipCode: '01234',
      location: 'Musterstadt',
      phone: '01234 555777',
      message: 'Ich bin die erste Vorsitzende. Im Winter möchten wir in einer Halle trainieren.',
    },
  );
}
