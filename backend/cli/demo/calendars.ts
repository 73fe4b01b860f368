import { createFeed } from '#backend/office/calendar-feeds/commands.ts';
import { saveRecipient } from '#backend/office/caretaker/commands.ts';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import { defined } from '#common/defined.ts';
import { sportClubs } from './bookers.ts';
import { offerTitled, type DemoTown } from './town.ts';

export async function addCalendars({ sport }: DemoTown): Promise<void> {
  const hall = await offerTitled(sport, 'Sporthalle am Stadtpark');
  await createFeed(sport, { bookableId: hall.id, label: 'Hausmeisterei', withNames: true });
  await createFeed(sport, { bookableId: hall.id, label: 'Reinigungsdienst', withNames: false });
  const club = defined(
    await sport.db
      .from(customersTable)
      .where({ mail: defined(sportClubs[0]).mail })
      .first(),
  );
  await createFeed(sport, { customerId: customerIdOf(club.pk), label: 'Vereinskalender', withNames: false });

  // Paused, as nobody has this address.
  await saveRecipient(sport, {
    mail: 'hausmeisterei@musterstadt.example',
    bookableIds: [hall.id],
    span: 'day',
    sendTime: '06:00',
    isActive: false,
  });
}
