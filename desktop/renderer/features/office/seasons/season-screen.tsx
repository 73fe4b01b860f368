import type { ReactNode } from 'react';
import { Loaded, Page, useApi, usePathParam } from '#desktop/renderer/kit.ts';
import { useCurrentTab, useSeasonParams } from './season-page.tsx';

export function SeasonScreen(): ReactNode {
  const params = useSeasonParams({ id: usePathParam('id') });
  const source = useApi('GET /api/{tenantId}/seasons/{id}', { params });
  const { Content } = useCurrentTab();
  if (source.data) return <Content key={params.id} season={source.data} />;
  return (
    <Page back="/admin/saisonvergabe">
      <Loaded source={source}>{() => null}</Loaded>
    </Page>
  );
}
