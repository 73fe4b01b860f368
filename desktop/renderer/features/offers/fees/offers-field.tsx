import { Button, Callout } from '@blueprintjs/core';
import { difference, union } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import { MultiSelectField } from '#desktop/renderer/kit.ts';
import { useNameFinder, useOffers } from './names.ts';

/** A city's schedule lists dozens of halls, whose tags would push the rates off the screen. */
const MOST_OFFERS_UNFOLDED = 6;

/** What a schedule prices. `firstIds` are those that it listed when the editor was opened. */
export function OffersField({ firstIds }: { firstIds: string[] }): ReactNode {
  const [findName, offers, { isReadOnly }] = [useNameFinder(), useOffers(), useFormStatus()];
  const { setValue } = useFormContext();
  const chosen = useWatch({ name: 'bookableIds' }) as string[];
  const [isFolded, setFolded] = useState(firstIds.length > MOST_OFFERS_UNFOLDED);
  const add = (ids: string[]): void => setValue('bookableIds', union(chosen, ids), { shouldDirty: true });

  const ids = union(
    offers.filter(({ type }) => type !== 'ticket').map(({ id }) => id),
    firstIds,
  );
  const roomIds = offers.filter((offer) => isLetByTime(offer) && offer.type !== 'resource').map(({ id }) => id);
  const hierarchy = hierarchyOf(offers);
  // Whoever picks a hall of three parts expects the statute to price its thirds too.
  const partIds = chosen.flatMap((id) => hierarchy.partsOf(id));
  const missingIds = difference(
    ids.filter((id) => partIds.includes(id)),
    chosen,
  );
  const canAddRooms = !isReadOnly && difference(roomIds, chosen).length > 1;

  return (
    <>
      {isFolded ? (
        <div className="row fee-folded-offers">
          <span className="ellipsis">
            Gilt für {chosen.length} Angebote: <span className="muted">{chosen.map(findName).join(' · ')}</span>
          </span>
          <Button
            size="small"
            variant="outlined"
            text="Zeigen"
            aria-label="Alle Angebote zeigen"
            onClick={() => setFolded(false)}
          />
        </div>
      ) : (
        <MultiSelectField
          name="bookableIds"
          label="Gilt für"
          options={ids.map((value) => ({ value, label: findName(value) ?? value }))}
          hint={
            canAddRooms && (
              <Button size="small" variant="minimal" text="Alle Räume wählen" onClick={() => add(roomIds)} />
            )
          }
        />
      )}
      {missingIds.length > 0 && !isReadOnly && (
        <Callout compact intent="warning">
          Einzeln gebucht fallen diese Teile nicht darunter: {missingIds.map(findName).join(', ')}.{' '}
          <Button size="small" variant="outlined" text="Teile aufnehmen" onClick={() => add(missingIds)} />
        </Callout>
      )}
    </>
  );
}
