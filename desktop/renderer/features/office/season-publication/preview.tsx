import { Button, Callout } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { PublicationPreview } from '#common/api/office/season-publication.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { pathOf } from '#common/client.ts';
import { formatCount, formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import {
  ActionButtons,
  DataTable,
  Details,
  DetailsSection,
  download,
  Empty,
  Facts,
  Modal,
  NO_RIGHT,
  SplitView,
  useApi,
  useApiMutation,
  usePermissions,
  useToday,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { SeasonPage, useChangeObstacle, useSeasonParams } from '../seasons/season-page.tsx';
import { warnOfUnranked } from '../seasons/unranked.tsx';
import { buildClubColumns, describeFigures } from './columns.tsx';

type Club = PublicationPreview['clubs'][number];

const SHOWN_OBSTACLES = 3;
const columns = buildClubColumns<Club>();

const countTaken = ({ series }: Club): number =>
  sumBy(series, ({ skippedDates }) => skippedDates.filter(({ isConflict }) => isConflict).length);

function listWarnings(season: Season, { clubs, placeableCount }: PublicationPreview, today: string): string[] {
  const { appealText, applyUntil } = season;
  const byPost = clubs.filter(({ isMailed }) => !isMailed).length;
  const empty = sumBy(clubs, ({ series }) => series.filter(({ dateCount }) => dateCount === 0).length);
  return [
    warnOfUnranked(season),
    placeableCount > 0 &&
      `${formatCount(placeableCount, 'Wunsch erhielte', 'Wünsche erhielten')} eine Absage, obwohl eine Wunschzeit frei ist, etwa nach einem späten Antrag. Bitte berechnen Sie den Vorschlag neu.`,
    today <= applyUntil &&
      `Die Antragsfrist läuft noch bis zum ${formatDate(applyUntil)}. Sie endet mit der Veröffentlichung.`,
    !appealText && 'Die Runde hat keine Rechtsbehelfsbelehrung. Sie können sie in den Angaben zur Runde ergänzen.',
    byPost > 0 &&
      `${formatCount(byPost, 'Verein hat', 'Vereine haben')} keine E-Mail-Adresse. Bitte senden Sie diese Bescheide danach per Post.`,
    empty > 0 && `${formatCount(empty, 'Zeit hat', 'Zeiten haben')} keinen freien Termin.`,
  ].filter((warning) => warning !== false);
}

interface DialogProps {
  season: Season;
  preview: PublicationPreview;
  onClose: () => void;
}

/** It publishes the preview that it shows. After a refusal as stale, that is the new one. */
function PublishDialog({ season, preview, onClose }: DialogProps): ReactNode {
  const params = useSeasonParams(season);
  const today = useToday();
  const [shown, setShown] = useState(preview);
  const publish = useApiMutation('POST /api/{tenantId}/seasons/{id}/publication', {
    success: 'Der Plan ist veröffentlicht. Die Bescheide werden versendet.',
    failure: false,
  });
  if (publish.isError && shown !== preview) setShown(preview);
  const isBusy = publish.isPending || publish.isSuccess;
  const footer = (
    <>
      <Button text="Abbrechen" disabled={isBusy} onClick={onClose} />
      <Button
        intent="primary"
        text="Jetzt veröffentlichen"
        loading={isBusy}
        onClick={() => publish.mutate({ params, body: { fingerprint: shown.fingerprint } })}
      />
    </>
  );
  return (
    <Modal title={`${season.name} veröffentlichen`} footer={footer} onClose={isBusy ? undefined : onClose}>
      <div className="stack">
        <Facts
          facts={[
            ['Freigegebene Serien', formatNumber(shown.seriesCount)],
            ['Termine', formatNumber(shown.dateCount)],
            ['Entfallen, weil belegt', formatNumber(sumBy(shown.clubs, countTaken))],
            ['Entgelte', formatEuros(shown.priceEur)],
            ['Auf die Warteliste', formatCount(shown.refusalCount, 'Wunsch', 'Wünsche')],
            ['Bescheide', formatNumber(shown.clubs.length)],
          ]}
        />
        {listWarnings(season, shown, today).map((warning) => (
          <Callout key={warning} compact intent="warning">
            {warning}
          </Callout>
        ))}
        <output className="muted">
          {isBusy
            ? 'Die Termine werden gespeichert. Das kann bis zu einer Minute dauern; andere können weiterarbeiten.'
            : 'Danach lässt sich der Plan nicht mehr ändern, nur noch jede Serie für sich. Was frei bleibt, wird im Portal buchbar.'}
        </output>
        {publish.error && (
          <Callout compact intent="danger" role="alert">
            {problemOf(publish.error).detail}
          </Callout>
        )}
      </div>
    </Modal>
  );
}

function ClubDetails({ club, actions, onClose }: { club: Club; actions: Actions; onClose: () => void }): ReactNode {
  const head = (
    <div className="row">
      <ActionButtons actions={actions} />
    </div>
  );
  return (
    <Details title={club.name} {...{ head, onClose }}>
      {club.series.length === 0 && <DetailsSection title="Zeiten">Der Verein erhält keine Zeit.</DetailsSection>}
      {club.series.map(({ group, time, firstDay, lastDay, dateCount, priceEur, skippedDates }, index) => (
        <DetailsSection key={index} title={group || 'Ohne Gruppe'}>
          <Facts
            facts={[
              ['Zeit', time],
              [
                'Termine',
                firstDay && lastDay
                  ? `${dateCount}, ${formatDate(firstDay)} bis ${formatDate(lastDay)}`
                  : 'keiner ist frei',
              ],
              ['Entgelt', formatEuros(priceEur)],
              ['Entfällt', skippedDates.map(({ date, reason }) => `${formatDate(date)}: ${reason}`).join('\n')],
            ]}
          />
        </DetailsSection>
      ))}
    </Details>
  );
}

export function Preview({ season }: { season: Season }): ReactNode {
  const params = useSeasonParams(season);
  const { data: preview, error, refetch } = useApi('GET /api/{tenantId}/seasons/{id}/publication/preview', { params });
  const [selectedId, setSelectedId] = useState<string>();
  const [isAsking, setIsAsking] = useState(false);
  const mayCreate = usePermissions().may('manageBookings', 'create');
  const obstacle = useChangeObstacle(season) || (!mayCreate && NO_RIGHT);
  const { clubs, obstacles = [] } = preview ?? {};
  const selected = clubs?.find(({ customerId }) => customerId === selectedId);

  const listActions = ({ customerId }: Club): Actions => [
    {
      label: 'Muster des Bescheids',
      icon: 'document',
      run: () =>
        download(
          pathOf('GET /api/{tenantId}/seasons/{id}/publication/preview/{customerId}', {
            params: { ...params, customerId },
          }),
          `Muster Bescheid ${customerId}.pdf`,
        ),
    },
  ];

  return (
    <SeasonPage
      season={season}
      actions={[
        {
          label: 'Veröffentlichen',
          icon: 'send-message',
          intent: 'primary',
          disabled: obstacle || (preview ? (obstacles[0] ?? false) : 'Die Vorschau wird noch berechnet.'),
          run: () => setIsAsking(true),
        },
      ]}
    >
      {preview && (
        <Callout compact className="season-bar" intent={obstacles.length > 0 ? 'warning' : undefined}>
          {obstacles.length === 0 && `Vorschau: ${describeFigures(preview)}`}
          {obstacles.slice(0, SHOWN_OBSTACLES).map((text) => (
            <div key={text}>{text}</div>
          ))}
          {obstacles.length > SHOWN_OBSTACLES && `und ${obstacles.length - SHOWN_OBSTACLES} weitere Konflikte im Plan`}
        </Callout>
      )}
      <SplitView
        id="publication"
        details={
          selected && (
            <ClubDetails club={selected} actions={listActions(selected)} onClose={() => setSelectedId(undefined)} />
          )
        }
      >
        <DataTable
          id="publication"
          noun={['Bescheid', 'Bescheide']}
          columns={columns}
          source={{ data: clubs, error, refetch }}
          rowKey={({ customerId }) => customerId}
          selected={selectedId ? [selectedId] : []}
          onSelect={([next]) => setSelectedId(next)}
          actions={listActions}
          empty={<Empty icon="document" description="Jeder Verein mit einem Wunsch erhält einen Bescheid." />}
        />
      </SplitView>
      {isAsking && preview && <PublishDialog {...{ season, preview }} onClose={() => setIsAsking(false)} />}
    </SeasonPage>
  );
}
