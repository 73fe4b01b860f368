import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Club } from '#common/api/office/clubs.ts';
import type { User } from '#common/api/people/users.ts';
import { clubRoleDescriptions, clubRoleLabels } from '#common/domain/clubs.ts';
import { api } from '#portal/api.ts';
import { Icon } from '#portal/components/icon.tsx';
import { Message, PageHeading, Section } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { SignedIn } from '../auth/signed-in.tsx';
import { catchUpWithClubs, myClubsQuery, reloadClubs } from './queries.ts';
import { RequestForm } from './request-form.tsx';
import './clubs.css';

function Invitation({ club: { tenantId, id, name, tenantName, role }, mail }: { club: Club; mail: string }): ReactNode {
  const params = { tenantId, id };
  const answer = useMutation({
    mutationFn: (joins: boolean) =>
      joins
        ? api('POST /api/{tenantId}/clubs/{id}/join', { params })
        : api('DELETE /api/{tenantId}/clubs/{id}/members', { params, query: { mail } }),
    onSuccess: reloadClubs,
    onError: (error) => catchUpWithClubs(error, 'Diese Einladung wurde inzwischen zurückgezogen.'),
  });
  return (
    <Section title={`Einladung von ${name}`}>
      <p>
        Ihre Rolle bei {tenantName}: <strong>{clubRoleLabels[role]}</strong>. {clubRoleDescriptions[role]}
      </p>
      {answer.isError && <ErrorNotice error={answer.error} />}
      <div className="row">
        <button type="button" className="button primary" onClick={() => answer.mutate(true)}>
          Einladung annehmen
        </button>
        <button type="button" className="button" onClick={() => answer.mutate(false)}>
          Ablehnen
        </button>
      </div>
    </Section>
  );
}

function MyClubs({ user }: { user: User }): ReactNode {
  const { data, ...load } = useQuery({ ...myClubsQuery, staleTime: 0 });
  const { ask } = useSearch({ from: '/vereine' });
  const [isAsking, setIsAsking] = useState(Boolean(ask));
  return (
    <div className="container medium page stack">
      <PageHeading title="Meine Vereine" />
      {load.isError && <ErrorNotice error={load.error} onRetry={load.refetch} />}
      {load.isPending && <Skeleton shape="tall" />}
      {data?.clubs.map((club) =>
        club.isInvited ? (
          <Invitation key={club.id} club={club} mail={user.id} />
        ) : (
          <Link key={club.id} to="/vereine/$tenantId/$id" params={club} className="card club-link">
            <span>
              <strong>{club.name}</strong>
              <span className="muted small">{club.tenantName}</span>
            </span>
            <span className="badge">{clubRoleLabels[club.role]}</span>
            <Icon name="right" />
          </Link>
        ),
      )}
      {data?.requests.map(({ tenantId, tenantName, name }) => (
        <Notice key={`${tenantId} ${name}`} title={`Konto für ${name} beantragt`}>
          {tenantName} prüft Ihren Antrag. Sobald er bestätigt ist, erhalten Sie eine E-Mail.
        </Notice>
      ))}
      {data && data.clubs.length + data.requests.length === 0 && !isAsking && (
        <Message icon="user">
          <h2>Sie gehören noch zu keinem Vereinskonto</h2>
          <p>Hat Ihr Verein schon eines, kann Sie sein Vorstand mit der Adresse {user.id} einladen.</p>
        </Message>
      )}
      {data &&
        data.tenants.length > 0 &&
        (isAsking ? (
          <RequestForm
            user={user}
            company={ask ?? user.company}
            tenants={data.tenants}
            onSent={() => setIsAsking(false)}
          />
        ) : (
          <button type="button" className="button show-more" onClick={() => setIsAsking(true)}>
            Vereinskonto beantragen
          </button>
        ))}
    </div>
  );
}

export function ClubsPage(): ReactNode {
  return <SignedIn>{({ user }) => <MyClubs user={user} />}</SignedIn>;
}
