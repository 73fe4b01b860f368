import { rejectBooking } from '#backend/booking/bookings/commands.ts';
import { saveBooking } from '#backend/booking/bookings/save.ts';
import { joinList } from '#backend/booking/waiting-list/commands.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { ticketsOf } from '#backend/offers/events/queries.ts';
import { saveEvent } from '#backend/office/events/commands.ts';
import { defined } from '#common/defined.ts';
import { citizens } from './bookers.ts';
import { atTheTownHouse, daysFromMonday, on } from './events.ts';
import { offerTitled, type DemoTown } from './town.ts';

const WAITING = [
  { name: 'Familie Geduldig', mail: 'geduldig@post.example', amount: 4 },
  { name: 'Wanda Wartemann', mail: 'wartemann@post.example', amount: 2 },
  { name: 'Nils Nachrücker', mail: 'nachruecker@post.example', amount: 1 },
];

/** A sold-out tour. Two seats come free, which are too few for the family and so are held for the next. */
export async function addWaitingList({ culture: office }: DemoTown): Promise<void> {
  const tour = atTheTownHouse('Treffpunkt im Foyer');
  const { id } = await saveEvent(
    office,
    {
      ...tour,
      information: {
        ...on(daysFromMonday(40), '17:00', '18:30'),
        name: 'Führung hinter die Kulissen',
        teaserImage: (await offerTitled(office, 'Großer Saal im Bürgerhaus')).imgUrl,
        teaserText: 'Schnürboden, Fundus und Orchestergraben: das Bürgerhaus, wie es sonst niemand sieht.',
        tags: ['Kultur', 'Familie'],
      },
      attendees: { ...tour.attendees, needsRegistration: true, maxAttendees: 12 },
    },
    { withTickets: true },
  );
  const bookableId = defined(ticketsOf(await catalogueOf(office.db), id)[0]).id;
  const buy = (buyer: number, amount: number): ReturnType<typeof saveBooking> =>
    saveBooking(office, { ...citizens[buyer], bookableItems: [{ bookableId, amount }] });
  await buy(0, 10);
  const { booking } = await buy(1, 2);
  for (const person of WAITING) await joinList(office, { ...person, bookableId }, '');
  await rejectBooking(office, booking.id, { cause: 'customer' });
}
