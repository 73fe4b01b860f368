import { useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { clubRoleLabels, includesRole } from '#common/domain/clubs.ts';
import { Icon } from '#portal/components/icon.tsx';
import { MessagePage, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, PageSkeleton } from '#portal/components/states.tsx';
import { SignedIn } from '../auth/signed-in.tsx';
import { ClubAccountView } from './account.tsx';
import { ClubPeople } from './people.tsx';
import { clubSeasonsQuery, myClubsQuery } from './queries.ts';
import { ClubSeasons } from './seasons.tsx';
import { ClubTimes } from './times.tsx';
import './clubs.css';

const VIEWS = [
  { view: 'times', label: 'Zeiten', role: 'coach', Content: ClubTimes },
  { view: 'seasons', label: 'Saison', role: 'treasurer', Content: ClubSeasons },
  { view: 'account', label: 'Konto', role: 'treasurer', Content: ClubAccountView },
  { view: 'people', label: 'Personen', role: 'coach', Content: ClubPeople },
] as const;

function ClubView({ mail }: { mail: string }): ReactNode {
  const params = useParams({ from: '/vereine/$tenantId/$id' });
  const { view } = useSearch({ from: '/vereine/$tenantId/$id' });
  const { data, ...load } = useQuery(myClubsQuery);
  const club = data?.clubs.find(({ tenantId, id }) => tenantId === params.tenantId && id === params.id);
  const seasons = useQuery({ ...clubSeasonsQuery(params), enabled: includesRole(club?.role ?? null, 'treasurer') });
  if (load.isPending || seasons.isLoading) return <PageSkeleton />;
  if (!club || club.isInvited)
    return (
      <MessagePage icon="user" title="Kein Zugang zu diesem Vereinskonto">
        {load.isError ? (
          <ErrorNotice error={load.error} onRetry={load.refetch} />
        ) : (
          <p>Sie sind als {mail} angemeldet. Diese Adresse gehört nicht oder noch nicht dazu.</p>
        )}
        <Link to="/vereine" className="button primary">
          Meine Vereine
        </Link>
      </MessagePage>
    );

  const views = VIEWS.filter(
    (one) => includesRole(club.role, one.role) && (one.view !== 'seasons' || seasons.data?.length !== 0),
  );
  const isAwaited =
    club.role === 'admin' && seasons.data?.some((one) => one.offers.length > 0 || (one.isOpen && one.wishCount === 0));
  const shown = views.find((one) => one.view === view) ?? VIEWS[0];
  return (
    <div className="container medium page stack">
      <Link to="/vereine" className="back-link" activeOptions={{ exact: true }}>
        <Icon name="left" />
        Meine Vereine
      </Link>
      <div className="stack-small">
        <PageHeading title={club.name} />
        <p className="muted small">
          {club.tenantName} · <span className="club-number">Kundennummer {club.id}</span> · Ihre Rolle:{' '}
          {clubRoleLabels[club.role]}
        </p>
      </div>
      <nav className="club-tabs" aria-label="Vereinskonto">
        {views.map((one) => (
          <Link key={one.view} to="." search={{ view: one.view }} replace data-shown={one === shown}>
            {one.label}
            {one.view === 'seasons' && isAwaited && (
              <span className="club-dot">
                <span className="visually-hidden"> wartet auf Sie</span>
              </span>
            )}
          </Link>
        ))}
      </nav>
      <shown.Content club={club} mail={mail} />
      {club.role === 'coach' && data?.tenants.some(({ id }) => id === club.tenantId) && (
        <p className="muted small">
          Zeiten für eine neue Saison beantragt der Vorstand. Gehören Sie zu ihm?{' '}
          <Link to="/vereine" search={{ ask: club.name }}>
            Zugang als Vorstand beantragen
          </Link>
        </p>
      )}
    </div>
  );
}

export function ClubPage(): ReactNode {
  return <SignedIn>{({ user }) => <ClubView mail={user.id} />}</SignedIn>;
}
