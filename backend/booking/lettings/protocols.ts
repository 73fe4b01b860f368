/** Records the handover and the return. */

import { isDeepStrictEqual } from 'node:util';
import { uniqBy } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Protocol, ProtocolInput } from '#common/api/booking/lettings.ts';
import { formatCount } from '#common/domain/format.ts';
import { countKeysOut, measureConsumption } from '#common/domain/lettings.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { lettingsTable, type LettingRecord } from '../letting-tables.ts';
import { listReadings } from '../records/price-lines.ts';
import type { BookingRecord } from '../records/record.ts';
import { changeLetting, findFiles, noteStep, parseLetting, saveLettings, wrongStep } from './store.ts';

/** A room keeps its keys and meters, so those of its last letting are proposed. No reading is taken over. */
export async function proposeProtocol(db: TenantDb, booking: BookingRecord): Promise<Protocol> {
  const row = await db
    .from(lettingsTable)
    .where({ bookableId: booking.items[0]?.bookableId ?? '' })
    .whereNotNull('timeHandedOver')
    .orderBy('timeHandedOver', 'desc')
    .first();
  const { keys = [], readings = [] } = (row && parseLetting(row).protocol) ?? {};
  const further = uniqBy(
    listReadings(booking).map(({ reading }) => reading),
    ({ name }) => name,
  )
    .filter(({ name }) => !readings.some((reading) => reading.name === name))
    .map(({ name, readingUnit }) => ({ name, unit: readingUnit, unitPriceEur: null, taxRate: 0 }));
  return {
    keys: keys.map((key) => ({ ...key, returned: 0 })),
    readings: [...readings, ...further].map((reading) => ({ ...reading, start: null, end: null })),
    damages: [],
    note: '',
  };
}

export function assertProtocolSeen(letting: LettingRecord, version: number | undefined): void {
  if (version !== undefined && version !== letting.version)
    throw new Problem('entity.stale', {
      detail: 'Das Protokoll wurde inzwischen geändert. Bitte sehen Sie es neu an.',
    });
}

function assertPlausible({ keys, readings, damages }: Protocol, photoIds: readonly string[]): void {
  for (const [index, { issued, returned }] of keys.entries())
    if (returned > issued) throw fieldProblem(`keys.${index}.returned`, `Ausgegeben wurden nur ${issued}.`);
  for (const [index, reading] of readings.entries()) {
    if ((measureConsumption(reading) ?? 0) < 0)
      throw fieldProblem(`readings.${index}.end`, 'Der Stand ist kleiner als bei der Übergabe.');
    if (readings.findIndex(({ name }) => name === reading.name) < index)
      throw fieldProblem(`readings.${index}.name`, 'Diesen Zähler gibt es im Protokoll schon.');
  }
  for (const [index, damage] of damages.entries())
    if (damage.photoIds.some((id) => !photoIds.includes(id)))
      throw fieldProblem(`damages.${index}.photoIds`, 'Ein Foto wurde inzwischen gelöscht. Bitte entfernen Sie es.');
}

export const saveProtocol = (
  outer: TenantContext,
  id: string,
  { stage, version, keys, readings, damages, note }: ProtocolInput,
): Promise<void> =>
  changeLetting(outer, id, async (context, { booking, letting }) => {
    const { db } = context;
    const stored = letting.protocol;
    const protocol = { keys, readings, damages, note };
    assertProtocolSeen(letting, version);
    // Keys come back from a booking that was cancelled, too.
    if (!stored && booking.state !== 'confirmed') throw wrongStep('Bitte geben Sie die Buchung zuerst frei.');
    if (letting.statement && !isDeepStrictEqual([readings, damages], [stored?.readings, stored?.damages]))
      throw wrongStep(
        'Zählerstände und Schäden sind schon abgerechnet. Nur Schlüssel und Bemerkungen lassen sich ändern.',
      );
    const photos = (await findFiles(db, [booking.pk])).filter(({ kind }) => kind === 'photo').map((file) => file.id);
    assertPlausible(protocol, [...photos, ...(stored?.damages.flatMap(({ photoIds }) => photoIds) ?? [])]);

    const times = {
      timeHandedOver: letting.timeHandedOver ?? Date.now(),
      timeReturned: letting.timeReturned ?? (stage === 'return' ? Date.now() : null),
    };
    await saveLettings(db, [{ booking, letting: { ...letting, ...times, protocol, version: letting.version + 1 } }]);
    const summary = `${countKeysOut(keys)} Schlüssel außer Haus, ${formatCount(damages.length, 'Schaden', 'Schäden')}`;
    await noteStep(context, booking, stage === 'return' ? 'booking.returned' : 'booking.handedOver', summary);
  });
