import { Callout, SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Publication } from '#common/api/office/season-publication.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { pathOf } from '#common/client.ts';
import { formatDate } from '#common/domain/format.ts';
import { DataTable, download, useApi, useUrlState } from '#desktop/renderer/kit.ts';
import { SeasonPage, useSeasonParams } from '../seasons/season-page.tsx';
import { buildClubColumns, describeFigures } from './columns.tsx';
import { Preview } from './preview.tsx';
import { WaitingList } from './waiting-list.tsx';

type Notice = Publication['notices'][number];

const View = Type.Object({ list: Type.String() });
const WAITING = 'warteliste';
const LISTS = [
  { value: 'vereine', label: 'Vereine' },
  { value: WAITING, label: 'Warteliste' },
];
const columns = buildClubColumns<Notice>();

function Published({ season }: { season: Season }): ReactNode {
  const params = useSeasonParams(season);
  const [{ list }, setView] = useUrlState(View);
  const { data, error, refetch } = useApi('GET /api/{tenantId}/seasons/{id}/publication', { params });
  const saveNotice = ({ id: noticeId, customerId }: Notice): Promise<void> =>
    download(
      pathOf('GET /api/{tenantId}/seasons/{id}/notices/{noticeId}', { params: { ...params, noticeId } }),
      `Bescheid ${customerId}.pdf`,
    );
  const saveRecord = (): Promise<void> =>
    download(pathOf('GET /excel/{tenantId}/seasons/{id}/record', { params }), 'Vergabeakte.xlsx');
  return (
    <SeasonPage
      season={season}
      actions={[{ label: 'Vergabeakte', icon: 'export', shortcut: 'mod+shift+e', run: saveRecord }]}
    >
      <Callout compact className="season-bar">
        <div className="row">
          <SegmentedControl
            aria-label="Liste"
            size="small"
            options={LISTS}
            value={list === WAITING ? WAITING : 'vereine'}
            onValueChange={(next) => setView({ list: next })}
          />
          {list === WAITING
            ? 'Eine zurückgegebene Zeit wird dem ersten passenden Wunsch per E-Mail angeboten.'
            : data && `Veröffentlicht am ${formatDate(data.publishedAt)}: ${describeFigures(data)}`}
        </div>
      </Callout>
      {list === WAITING ? (
        <WaitingList season={season} />
      ) : (
        <DataTable
          id="publication"
          noun={['Bescheid', 'Bescheide']}
          columns={columns}
          source={{ data: data?.notices, error, refetch }}
          rowKey={({ id }) => id}
          onOpen={(notice) => void saveNotice(notice)}
          actions={(notice) => [{ label: 'Bescheid speichern', icon: 'document', run: () => saveNotice(notice) }]}
        />
      )}
    </SeasonPage>
  );
}

export function PublicationTab({ season }: { season: Season }): ReactNode {
  return season.publishedAt === null ? <Preview season={season} /> : <Published season={season} />;
}
