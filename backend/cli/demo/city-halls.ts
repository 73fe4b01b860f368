import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { saveFeeGroup } from '#backend/offers/fees/groups.ts';
import { saveFeeSchedule } from '#backend/offers/fees/schedules.ts';
import type { BookableInput } from '#common/api/offers/bookables.ts';
import type { FeeRate } from '#common/api/offers/fees.ts';
import { newFeeComponent, plainRate } from '#common/domain/fee-rates.ts';
import { addMonths, firstOfMonth, localDateOf } from '#common/domain/time.ts';
import { addOffer, at, byTheHour, hours, price } from './offers.ts';
import { addPicture } from './pictures.ts';
import type { DemoTown } from './town.ts';

const DISTRICTS = ['Mitte', 'Nord', 'Ost', 'Süd', 'West'];

/** Five in each district, with the number of parts that curtains divide them into. */
const HALLS: [title: string, parts: 0 | 2 | 3][] = [
  ['Sporthalle am Stadtpark', 3],
  ['Turnhalle Marktschule', 0],
  ['Turnhalle Altstadt', 0],
  ['Gymnastikhalle Rathausgasse', 0],
  ['Sporthalle Mustergymnasium', 2],
  ['Nordhalle', 3],
  ['Turnhalle Birkenschule', 0],
  ['Turnhalle am Wasserturm', 0],
  ['Turnhalle Beispielhausen', 0],
  ['Gymnastikhalle Nordbad', 0],
  ['Sporthalle Berufsschule', 2],
  ['Turnhalle Lindenschule', 0],
  ['Turnhalle am Musterbach', 0],
  ['Turnhalle Probedorf', 0],
  ['Turnhalle Sonnenhang', 0],
  ['Sportzentrum Süd', 3],
  ['Turnhalle Ahornschule', 0],
  ['Turnhalle Mühlenviertel', 0],
  ['Turnhalle am Weiher', 0],
  ['Gymnastikhalle Gartenstadt', 0],
  ['Sporthalle Gesamtschule West', 2],
  ['Turnhalle Eichenschule', 0],
  ['Turnhalle Alte Weberei', 0],
  ['Turnhalle Vorlagenfeld', 0],
  ['Turnhalle Waldsiedlung', 0],
];

const SIZES = {
  0: { tag: 'Einfeldhalle', metres: '15 × 27', part: '' },
  2: { tag: 'Zweifeldhalle', metres: '22 × 44', part: 'Hälfte' },
  3: { tag: 'Dreifeldhalle', metres: '27 × 45', part: 'Drittel' },
};

export async function addHalls({ sport }: DemoTown): Promise<void> {
  const [small, large] = [await addPicture(sport, 'hall-third'), await addPicture(sport, 'sports-hall')];
  for (const [index, [title, parts]] of HALLS.entries()) {
    const district = `Bezirk ${DISTRICTS[Math.floor(index / 5)]}`;
    const { tag, metres, part } = SIZES[parts];
    const room = {
      ...byTheHour(hours([1, 2, 3, 4, 5], '08:00', '22:00'), hours([6, 0], '09:00', '20:00')),
      ...at(`Hallenweg ${index + 1}`, 49.45 + (index % 5) / 100, 7.14 + Math.floor(index / 5) / 70),
      type: 'room',
      imgUrl: small,
      flags: index % 3 === 0 ? ['Barrierefrei', 'Umkleide'] : ['Umkleide'],
      priceCategories: [price(18)],
    } satisfies Partial<BookableInput>;
    const relatedBookableIds: string[] = [];
    for (const letter of ['A', 'B', 'C'].slice(0, parts)) {
      const description = `<p>Durch einen Trennvorhang abgeteilt, mit eigener Umkleide.</p>`;
      const tags = ['Sport', district];
      relatedBookableIds.push(
        await addOffer(sport, { ...room, title: `${title}, ${part} ${letter}`, description, tags }),
      );
    }
    await addOffer(sport, {
      ...room,
      title,
      description: `<p>${tag} mit ${metres} m Schwingboden.</p>`,
      tags: ['Sport', district, tag],
      relatedBookableIds,
      ...(parts > 0 && { imgUrl: large, flags: [...room.flags, 'Tribüne'] }),
    });
  }
}

/** What an hour in one hall unit costs each group. */
export const HOURLY_FEES = { Jugend: 0, 'Örtliche Vereine': 4.5, Betriebssport: 9, Auswärtige: 14 };

export async function addHallFees({ sport }: DemoTown): Promise<void> {
  const rates: FeeRate[] = [];
  for (const [name, eur] of Object.entries(HOURLY_FEES)) {
    const { id } = await saveFeeGroup(sport, { name, isClaimable: eur < 5 });
    rates.push({ ...plainRate(eur), feeGroupIds: [id] });
  }
  const { bookables } = await catalogueOf(sport.db);
  await saveFeeSchedule(sport, {
    name: 'Entgeltordnung Sporthallen',
    validFrom: addMonths(firstOfMonth(localDateOf(Date.now())), -18),
    bookableIds: [...bookables.keys()],
    components: [{ ...newFeeComponent('Nutzungsentgelt', 'time', [...rates, plainRate(18)]), countsHallUnits: true }],
    cancellationFees: [{ daysBefore: 7, percent: 50 }],
  });
}
