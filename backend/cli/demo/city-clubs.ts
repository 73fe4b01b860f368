import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { saveCustomer } from '#backend/office/customers/commands.ts';
import { customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { defined } from '#common/defined.ts';
import { fold } from '#common/domain/words.ts';
import { booker } from './bookers.ts';
import type { HOURLY_FEES } from './city-halls.ts';
import type { DemoTown } from './town.ts';

const KINDS: [name: string, feeGroup: keyof typeof HOURLY_FEES][] = [
  ['TSV', 'Örtliche Vereine'],
  ['Handballjugend', 'Jugend'],
  ['Volleyballfreunde', 'Örtliche Vereine'],
  ['Kinderturnen', 'Jugend'],
  ['Badminton-Club', 'Örtliche Vereine'],
  ['Basketballjugend', 'Jugend'],
  ['Tanzkreis', 'Örtliche Vereine'],
  ['Judoschule', 'Jugend'],
  ['Betriebssport', 'Betriebssport'],
  ['Fußballjugend', 'Jugend'],
  ['Seniorensport', 'Örtliche Vereine'],
  ['Tischtennis-Gäste', 'Auswärtige'],
];

const PLACES = [
  'Musterstadt',
  'Beispielhausen',
  'Probedorf',
  'Musterbach',
  'Vorlagenfeld',
  'Testheim',
  'Platzhalden',
  'Entwurfingen',
  'Demoberg',
  'Schablonau',
];

const FIRST_NAMES = 'Anna Bernd Carla Deniz Eva Felix Gül Hannes Ida Jonas Katja Luis'.split(' ');
const LAST_NAMES = 'Muster Beispiel Probst Läufer Springer Werfer Ballmann Netzer Turner Flink'.split(' ');

export async function addClubs({ sport }: DemoTown): Promise<void> {
  const { feeGroups } = await catalogueOf(sport.db);
  for (const [row, place] of PLACES.entries()) {
    for (const [column, [kind, feeGroup]] of KINDS.entries()) {
      const name = `${FIRST_NAMES[(column + row) % 12]} ${LAST_NAMES[row]}`;
      await saveCustomer(sport, {
        ...booker(name, `${kind} ${place}`),
        mail: `vorstand@${fold(kind)}-${fold(place)}.example`,
        debtorNumber: `${70_001 + row * KINDS.length + column}`,
        billing: 'collective',
        feeGroupId: defined(feeGroups.find((group) => group.name === feeGroup)).id,
      });
    }
  }
}

export const listClubs = async ({ db }: StaffContext): Promise<CustomerRow[]> =>
  db.from(customersTable).where({ billing: 'collective' }).orderBy('pk');
