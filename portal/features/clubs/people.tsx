import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Club, ClubPerson } from '#common/api/office/clubs.ts';
import { ClubMember } from '#common/api/people/customers.ts';
import { clubRoleDescriptions, clubRoleLabels, clubRoles, type ClubRole } from '#common/domain/clubs.ts';
import { fieldProblem, problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { SelectField, TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { NO_MAIL } from '#portal/components/no-mail.tsx';
import { Section } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { useHasMail } from '../offers/queries.ts';
import { catchUpWithClubs, reloadClubs } from './queries.ts';

const roleOptions = clubRoles.map((role) => (
  <option key={role} value={role}>
    {clubRoleLabels[role]}
  </option>
));

function Person({ club, person, isOwn }: { club: Club; person: ClubPerson; isOwn: boolean }): ReactNode {
  const { mail, role, isInvited } = person;
  const params = { tenantId: club.tenantId, id: club.id };
  const navigate = useNavigate();
  const [isAsking, setIsAsking] = useState(false);
  const change = useMutation({
    async mutationFn(next: ClubRole | null) {
      if (next)
        await api('PUT /api/{tenantId}/clubs/{id}/members', { params, body: { mail, role: next, expectedRole: role } });
      else await api('DELETE /api/{tenantId}/clubs/{id}/members', { params, query: { mail } });
      if (!next && isOwn) await navigate({ to: '/vereine' });
      await reloadClubs();
      showToast(next ? `${mail} hat jetzt die Rolle ${clubRoleLabels[next]}` : `${mail} gehört nicht mehr dazu`);
    },
    // The last admin is told to name another, so the list must not show one who has left.
    onError: (error) => (problemOf(error).status === 400 ? reloadClubs() : catchUpWithClubs(error)),
  });
  return (
    <li className="stack-small">
      <div className="club-person">
        <span>
          {mail} {isOwn && <span className="badge">Sie</span>} {isInvited && <span className="badge">eingeladen</span>}
        </span>
        <select
          className="input"
          aria-label={`Rolle von ${mail}`}
          value={(change.isPending && change.variables) || role}
          disabled={club.role !== 'admin'}
          onChange={({ target }) => change.mutate(target.value as ClubRole)}
        >
          {roleOptions}
        </select>
        <button type="button" className="button" aria-expanded={isAsking} onClick={() => setIsAsking(!isAsking)}>
          {isOwn ? 'Verlassen' : 'Entfernen'}
          {!isOwn && <span className="visually-hidden">: {mail}</span>}
        </button>
      </div>
      {isAsking && (
        <Notice tone="warning">
          <p>
            {isInvited
              ? 'Die Einladung gilt dann nicht mehr.'
              : 'Der Zugang zum Vereinskonto endet sofort. Künftige Termine des Vereins, die auf diese Adresse gebucht sind, bleiben bestehen und gehen an den Vorstand über, sonst an die Kontaktadresse des Vereins.'}
          </p>
          <button type="button" className="button" aria-busy={change.isPending} onClick={() => change.mutate(null)}>
            {isOwn ? 'Vereinskonto verlassen' : 'Jetzt entfernen'}
          </button>
        </Notice>
      )}
      {change.isError && <ErrorNotice error={change.error} />}
    </li>
  );
}

function InvitationForm({ club: { tenantId, id }, people }: { club: Club; people: ClubPerson[] }): ReactNode {
  const hasMail = useHasMail(tenantId);
  const form = useForm({
    initial: { mail: '', role: 'coach' },
    check: (values) => checkForm(ClubMember, values),
    async send(body) {
      if (people.some(({ mail }) => mail === body.mail))
        throw fieldProblem('mail', 'Diese Adresse steht schon in der Liste.');
      try {
        await api('PUT /api/{tenantId}/clubs/{id}/members', {
          params: { tenantId, id },
          body: { ...body, expectedRole: null },
        });
      } catch (error) {
        await catchUpWithClubs(error);
        throw error;
      }
      showToast(
        hasMail ? `Einladung an ${body.mail} gesendet` : `${NO_MAIL}. Bitte sagen Sie ${body.mail} selbst Bescheid.`,
      );
      await reloadClubs();
    },
  });
  return (
    <Form form={form} action="Einladen">
      <h2>Person einladen</h2>
      <TextField label="E-Mail" type="email" autoComplete="off" {...form.field('mail')} />
      <SelectField label="Rolle" hint={clubRoleDescriptions[form.values.role as ClubRole]} {...form.field('role')}>
        {roleOptions}
      </SelectField>
    </Form>
  );
}

/** Only an admin sees the others. Everyone sees their own role, and can leave. */
export function ClubPeople({ club, mail }: { club: Club; mail: string }): ReactNode {
  const { tenantId, id, role } = club;
  const isAdmin = role === 'admin';
  const load = useQuery({
    queryKey: ['clubs', tenantId, id, 'people'],
    queryFn: () => api('GET /api/{tenantId}/clubs/{id}/members', { params: { tenantId, id } }),
    enabled: isAdmin,
    staleTime: 0,
  });
  const people = isAdmin ? load.data : [{ mail, role, isInvited: false }];
  if (isAdmin && load.isError) return <ErrorNotice error={load.error} onRetry={load.refetch} />;
  if (!people) return <Skeleton shape="tall" />;
  return (
    <>
      <Section title={isAdmin ? 'Personen' : 'Ihr Zugang'}>
        <ul className="divided">
          {people.map((person) => (
            <Person key={person.mail} {...{ club, person }} isOwn={person.mail === mail} />
          ))}
        </ul>
        {!isAdmin && <p className="muted small">Rollen vergibt der Vorstand Ihres Vereins oder das Amt.</p>}
      </Section>
      {isAdmin && <InvitationForm key={people.length} {...{ club, people }} />}
    </>
  );
}
