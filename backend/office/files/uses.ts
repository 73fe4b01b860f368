import { bookingsTable } from '#backend/booking/records/tables.ts';
import { eventsTable } from '#backend/offers/bookables/event-tables.ts';
import { bookablesTable } from '#backend/offers/bookables/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';

/** Finds a file's name at the end of a link within JSON, whether or not its characters are percent-encoded. */
function patternOf(filename: string): string {
  const characters = Array.from(filename, (character) => {
    if (/[a-z\d_]/i.test(character)) return character;
    const encoded = Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
    return `([${character === ' ' ? ' +' : character}]|${encoded})`;
  });
  return `name=(/|%2F)?${characters.join('')}([^a-zA-Z0-9.%+]|$)`;
}

/** One thing that links to a file, in words. A booking keeps the terms that its booker agreed to. */
export async function useOfFile({ db, tenant }: TenantContext, filename: string): Promise<string | undefined> {
  const pattern = patternOf(filename);
  const linking = (column: string): [string, string[]] => ['?? REGEXP ?', [column, pattern]];

  if (new RegExp(pattern, 'u').test(JSON.stringify(tenant.settings))) return 'in den Einstellungen des Mandanten';
  const event = await db
    .from(eventsTable)
    .whereRaw(...linking('settings'))
    .first('name');
  if (event) return `in der Veranstaltung „${event.name}“`;
  const bookable = await db
    .from(bookablesTable)
    .whereRaw(...linking('settings'))
    .first('title');
  if (bookable) return `im Buchungsobjekt „${bookable.title}“`;
  const booking = await db
    .from(bookingsTable)
    .whereRaw(...linking('attachments'))
    .first('id');
  return booking && `als Anhang der Buchung ${booking.id}`;
}
