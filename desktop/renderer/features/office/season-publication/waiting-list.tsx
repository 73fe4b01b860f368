import type { ReactNode } from 'react';
import type { TimeOffer, WaitingWish } from '#common/api/office/season-publication.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import {
  Chip,
  DataTable,
  Empty,
  NO_RIGHT,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  type Actions,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';
import { useSeasonParams } from '../seasons/season-page.tsx';

const STATES: Record<TimeOffer['state'], [label: string, tone: Tone]> = {
  open: ['angeboten', 'warning'],
  accepted: ['angenommen', 'success'],
  declined: ['abgelehnt', 'neutral'],
  lapsed: ['ohne Antwort', 'neutral'],
};

function renderOffer({ state, time, answerUntil }: TimeOffer): ReactNode {
  const [label, tone] = STATES[state];
  return (
    <>
      <Chip tone={tone}>{state === 'open' ? `${label} bis ${formatDate(answerUntil)}` : label}</Chip> {time}
    </>
  );
}

const buildColumns = ({ ranks }: Season): Column<WaitingWish>[] => [
  { id: 'rank', title: 'Rang', width: 150, cell: ({ rank }) => `${rank}. ${ranks[rank - 1]}` },
  { id: 'name', title: 'Verein', width: 160, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  { id: 'group', title: 'Gruppe', width: 140, cell: ({ group }) => group },
  { id: 'missing', title: 'Fehlende Zeiten', width: 116, align: 'end', cell: ({ missingCount }) => missingCount || '' },
  {
    id: 'offer',
    title: 'Letztes Angebot',
    width: 340,
    grows: true,
    cell: ({ offers: [latest] }) => latest && renderOffer(latest),
    sortBy: ({ offers: [latest] }) => latest?.state ?? null,
  },
];

export function WaitingList({ season }: { season: Season }): ReactNode {
  const params = useSeasonParams(season);
  const source = useApi('GET /api/{tenantId}/seasons/{id}/waiting-list', { params });
  const answer = useApiMutation('POST /api/{tenantId}/seasons/{id}/offers/{offerId}', {
    success: 'Antwort gespeichert',
  });
  const confirm = useConfirm();
  const { may } = usePermissions();
  const mayAnswer = may('manageBookings', 'update') && may('manageBookings', 'create');

  function listActions({ name, offers }: WaitingWish): Actions {
    const offer = offers.find(({ state }) => state === 'open');
    const disabled = mayAnswer ? !offer && 'Es gibt kein offenes Angebot.' : NO_RIGHT;
    async function record(accepts: boolean): Promise<void> {
      if (!offer?.series) return;
      const { firstDay, dateCount, priceEur } = offer.series;
      const dates = `${formatCount(dateCount, 'Termin', 'Termine')}${firstDay ? ` ab dem ${formatDate(firstDay)}` : ''}`;
      const question = accepts
        ? {
            title: 'Zusage eintragen',
            message: `${name} erhält ${offer.time} als freigegebene Serie: ${dates}, zusammen ${formatEuros(priceEur)}.`,
            confirm: 'Buchen',
          }
        : {
            title: 'Absage eintragen',
            message: `${offer.time} wird dem nächsten passenden Wunsch angeboten.`,
            confirm: 'Eintragen',
          };
      if (!(await confirm(question))) return;
      answer.mutate(
        { params: { ...params, offerId: offer.id }, body: { accepts, expectedPriceEur: priceEur } },
        { onError: () => void source.refetch() },
      );
    }
    return [
      {
        label: 'Zusage eintragen',
        icon: 'tick',
        disabled: disabled || (offer?.series?.dateCount === 0 && 'Von dieser Zeit ist kein Termin mehr frei.'),
        run: () => record(true),
      },
      { label: 'Absage eintragen', icon: 'cross', disabled, run: () => record(false) },
    ];
  }

  return (
    <DataTable
      id="waiting-list"
      noun={['Wunsch', 'Wünsche']}
      columns={buildColumns(season)}
      source={source}
      rowKey={({ wishId }) => wishId}
      actions={listActions}
      empty={<Empty icon="tick-circle" description="Alle Wünsche sind erfüllt." />}
    />
  );
}
