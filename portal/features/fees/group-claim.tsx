import type { ReactNode } from 'react';
import { SelectField } from '#portal/components/fields.tsx';
import type { Fees } from './use-fees.ts';

export function GroupClaim({ fees: { ownGroup, claimableGroups, claimedId, claim } }: { fees: Fees }): ReactNode {
  if (claimableGroups.length === 0) return null;
  return (
    <SelectField
      label="Tarif"
      hint={
        claimedId
          ? 'Der Anbieter prüft Ihre Angabe, bevor er die Buchung freigibt.'
          : 'Für manche Gruppen gelten eigene Preise.'
      }
      value={claimedId ?? ''}
      onChange={(id) => claim(id || undefined)}
    >
      <option value="">{ownGroup?.name ?? 'Allgemeiner Tarif'}</option>
      {claimableGroups.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
