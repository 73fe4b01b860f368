import { SegmentedControl } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Season } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import {
  NO_RIGHT,
  Page,
  usePermissions,
  useSlot,
  useTenantId,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { seasonTabs, type SeasonTab } from './slots.ts';
import './seasons.css';

const View = Type.Object({ tab: Type.String() });

export function useCurrentTab(): SeasonTab {
  const tabs = useSlot(seasonTabs);
  const [view] = useUrlState(View);
  return defined(tabs.find(({ id }) => id === view.tab) ?? tabs[0]);
}

export const useSeasonParams = ({ id }: Pick<Season, 'id'>): { tenantId: string; id: string } => ({
  tenantId: useTenantId(),
  id,
});

/** Why this user cannot change a round, as an action's `disabled`. */
export function useChangeObstacle({ publishedAt }: Season): string | false {
  if (!usePermissions().may('manageBookings', 'update')) return NO_RIGHT;
  return publishedAt !== null && 'Die Runde ist veröffentlicht.';
}

interface Props {
  season: Season;
  tools?: ReactNode;
  actions?: Actions;
  isPadded?: boolean;
  children: ReactNode;
}

/** A `Page` with the round's name and tabs. */
export function SeasonPage({ season, tools, ...page }: Props): ReactNode {
  const navigate = useNavigate();
  const tabs = (
    <SegmentedControl
      aria-label="Bereich"
      value={useCurrentTab().id}
      options={useSlot(seasonTabs).map(({ id, title }) => ({ value: id, label: title }))}
      // The filters in the address belong to the tab that is left.
      onValueChange={(tab) => void navigate({ href: `/admin/saisonvergabe/${season.id}?tab=${tab}` })}
    />
  );
  return (
    <Page
      title={season.name}
      back="/admin/saisonvergabe"
      tools={
        <>
          {tabs}
          {tools}
        </>
      }
      {...page}
    />
  );
}
