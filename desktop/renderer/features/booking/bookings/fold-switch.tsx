import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { useActions, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { useFolding } from './use-folding.ts';

/** A tenant without series does not see it. */
export function FoldSwitch({ filter }: { filter: BookingFilter }): ReactNode {
  const [isFolded, setFolded] = useFolding(filter);
  const { data } = useApi('GET /api/{tenantId}/series-in-use', { params: { tenantId: useTenantId() } });
  const toggle = (): void => setFolded(!isFolded);
  const label = isFolded ? 'Termine einzeln zeigen' : 'Serien zusammenfassen';
  useActions([data?.isInUse && { label, icon: 'repeat', shortcut: 'mod+g', run: toggle }]);
  return (
    data?.isInUse && (
      <Switch className="fold-switch" label="Serien zusammenfassen" checked={isFolded} onChange={toggle} />
    )
  );
}
