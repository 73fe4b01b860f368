import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { isOpenToNobody } from '#common/domain/bookable-defaults.ts';
import { MultiSelectField, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { ChoiceField } from '../choice-field.tsx';
import { useBookableValues } from '../form-values.ts';

function People({ users, groups }: { users: string; groups: string }): ReactNode {
  const mails = useApi('GET /api/users/ids', {}).data ?? [];
  const usable = useApi('GET /api/{tenantId}/user-groups', { params: { tenantId: useTenantId() } }).data;
  return (
    <>
      <ChoiceField
        name={users}
        known={mails}
        mayAdd
        emptyText="Keine Benutzer verfügbar"
        hint="Die E-Mail-Adresse eines registrierten Kontos."
      />
      <MultiSelectField
        name={groups}
        options={(usable ?? []).map(({ id, name }) => ({ value: id, label: name }))}
        placeholder={usable?.length === 0 ? 'Keine Benutzergruppen verfügbar' : undefined}
      />
    </>
  );
}

export function PermittedSection({ stored }: { stored?: Bookable }): ReactNode {
  const [values, change] = useBookableValues();
  return (
    <>
      {stored && isOpenToNobody(stored) && isOpenToNobody({ ...stored, ...values }) && (
        <Callout compact intent="warning">
          <p>Alle Berechtigten wurden gelöscht, deshalb sieht zurzeit niemand dieses Angebot.</p>
          <Button text="Für alle freigeben" onClick={() => change({ isRestricted: false })} />
        </Callout>
      )}
      <People users="permittedUsers" groups="permittedUserGroups" />
    </>
  );
}

export function FreeSection(): ReactNode {
  return <People users="freeBookingUsers" groups="freeBookingUserGroups" />;
}
