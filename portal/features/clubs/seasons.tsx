import { useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Club } from '#common/api/office/clubs.ts';
import type { ClubSeason } from '#common/api/office/season-applications.ts';
import { pathOf } from '#common/client.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import { api, queryClient } from '#portal/api.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { catchUpWithClubs, clubSeasonsQuery, reloadClubs } from './queries.ts';

interface Props {
  club: Club;
  season: ClubSeason;
}

function Offer({ club, season, offer }: Props & { offer: ClubSeason['offers'][number] }): ReactNode {
  const { group, time, firstDay, dateCount, priceEur, answerUntil } = offer;
  const params = { tenantId: club.tenantId, id: club.id, seasonId: season.id, offerId: offer.id };
  const answer = useMutation({
    mutationFn: (accepts: boolean) =>
      api('POST /api/{tenantId}/clubs/{id}/seasons/{seasonId}/offers/{offerId}', {
        params,
        body: { accepts, expectedPriceEur: priceEur },
      }),
    async onSuccess(_, accepts) {
      showToast(accepts ? 'Die Zeit ist gebucht' : 'Sie bleiben auf der Warteliste');
      await Promise.all([reloadClubs(), queryClient.invalidateQueries({ queryKey: ['my-bookings'] })]);
    },
    onError: (error) => catchUpWithClubs(error),
  });
  return (
    <Notice tone="success" title={`Frei geworden${group && ` für ${group}`}: ${time}`}>
      <p>
        {firstDay
          ? `${formatCount(dateCount, 'Termin', 'Termine')} ab dem ${formatDate(firstDay)}, zusammen ${formatEuros(priceEur)}. Bitte antworten Sie bis zum ${formatDate(answerUntil)}.`
          : 'Inzwischen ist davon leider kein Termin mehr frei.'}
      </p>
      {answer.isError && <ErrorNotice error={answer.error} />}
      {club.role === 'admin' && (
        <div className="row">
          {firstDay && (
            <button type="button" className="button" aria-busy={answer.isPending} onClick={() => answer.mutate(true)}>
              {priceEur > 0 ? 'Zahlungspflichtig buchen' : 'Buchen'}
            </button>
          )}
          <button type="button" className="button quiet" onClick={() => answer.mutate(false)}>
            Ablehnen
          </button>
        </div>
      )}
    </Notice>
  );
}

function describeStanding({ isOpen, wishCount, applyUntil }: ClubSeason): string {
  const until = formatDate(applyUntil);
  if (wishCount === 0)
    return isOpen ? `Anträge sind bis zum ${until} möglich.` : `Die Antragsfrist hat am ${until} geendet.`;
  const handedIn = `Ihr Antrag mit ${formatCount(wishCount, 'Wunsch', 'Wünschen')} ist eingegangen.`;
  return `${handedIn} ${isOpen ? `Sie können ihn bis zum ${until} ändern.` : 'Der Bescheid folgt.'}`;
}

function Round({ club, season }: Props): ReactNode {
  const { tenantId, id, role } = club;
  const { name, firstDay, lastDay, publishedAt, isOpen, wishCount, waitingGroups } = season;
  return (
    <Section title={name}>
      <IconLine icon="calendar">
        {formatDate(firstDay)} bis {formatDate(lastDay)}
      </IconLine>
      {publishedAt === null ? (
        <IconLine icon={wishCount > 0 ? 'check' : 'clock'}>{describeStanding(season)}</IconLine>
      ) : (
        season.noticeIds.map((noticeId) => (
          <IconLine key={noticeId} icon="file">
            <a
              href={pathOf('GET /api/{tenantId}/clubs/{id}/notices/{noticeId}', { params: { tenantId, id, noticeId } })}
              download
            >
              Bescheid vom {formatDate(publishedAt)}
            </a>
          </IconLine>
        ))
      )}
      {waitingGroups.length > 0 && (
        <IconLine icon="list">
          Auf der Warteliste: {uniq(waitingGroups.map((group) => group || 'Ihr Wunsch')).join(', ')}
        </IconLine>
      )}
      {season.offers.map((offer) => (
        <Offer key={offer.id} {...{ club, season, offer }} />
      ))}
      {role === 'admin' && (isOpen || wishCount > 0) && (
        <div>
          <Link
            to="/vereine/$tenantId/$id/antrag/$seasonId"
            params={{ tenantId, id, seasonId: season.id }}
            className={isOpen && wishCount === 0 ? 'button primary' : 'button'}
          >
            {isOpen ? (wishCount > 0 ? 'Antrag ändern' : 'Zeiten beantragen') : 'Antrag ansehen'}
          </Link>
        </div>
      )}
    </Section>
  );
}

export function ClubSeasons({ club }: { club: Club }): ReactNode {
  const { data, ...load } = useQuery({ ...clubSeasonsQuery(club), staleTime: 0 });
  if (load.isError) return <ErrorNotice error={load.error} onRetry={load.refetch} />;
  return data?.map((season) => <Round key={season.id} {...{ club, season }} />);
}
