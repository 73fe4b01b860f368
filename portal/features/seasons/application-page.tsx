import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { useRef, useState, type ReactNode } from 'react';
import {
  ApplicationInput,
  MOST_CLUB_WISHES,
  type Application,
  type ClubWish,
} from '#common/api/office/season-applications.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { findWishFaults } from '#common/domain/season-application.ts';
import { problemOf, type FieldErrors } from '#common/errors.ts';
import { mergeValues } from '#common/merge.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { useForm } from '#portal/components/form.tsx';
import { Icon } from '#portal/components/icon.tsx';
import { PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { stored } from '#portal/storage.ts';
import { SignedIn } from '../auth/signed-in.tsx';
import { reloadClubs } from '../clubs/queries.ts';
import { WishCard } from './wish-card.tsx';
import './seasons.css';

type Params = Record<'tenantId' | 'id' | 'seasonId', string>;

function buildWish({ rooms }: Application, previous?: ClubWish): ClubWish {
  const bookableIds = previous?.options[0]?.bookableIds ?? (rooms.length === 1 ? rooms.map(({ id }) => id) : []);
  const options = [{ bookableIds, weekdays: [], startTime: '18:00', endTime: '19:30' }];
  return { group: '', minutes: 90, timesPerWeek: 1, coachMail: '', options };
}

const findErrors = ({ rooms, memberMails }: Application, wish: ClubWish): FieldErrors => ({
  ...(!wish.group.trim() && { group: 'Bitte geben Sie der Gruppe einen Namen.' }),
  ...(wish.coachMail && !memberMails.includes(wish.coachMail) && { coachMail: 'Diese Person gehört nicht mehr dazu.' }),
  ...findWishFaults(wish, rooms),
});

const draftOf = ({ id, seasonId }: Params, { fingerprint }: Application): ReturnType<typeof stored<ClubWish[]>> =>
  stored<ClubWish[]>('sessionStorage', `application ${id} ${seasonId} ${fingerprint}`);

const listGiven = ({ wishes, suggestions }: Application): ClubWish[] => [...wishes, ...suggestions];

/** What is typed outlasts a reload, for as long as the stored application stays the same. */
function ApplicationForm({
  params,
  application,
  onReload,
}: {
  params: Params;
  application: Application;
  onReload: (typed: ClubWish[]) => void;
}): ReactNode {
  const navigate = useNavigate();
  const { isOpen, fingerprint, suggestions } = application;
  const [draft] = useState(() => draftOf(params, application));
  const given = listGiven(application);
  const [wishes, setWishes] = useState(
    () => (isOpen && draft.read()) || (isOpen && given.length === 0 ? [buildWish(application)] : given),
  );
  const [editing, setEditing] = useState(wishes.findIndex(({ group, id }) => !group && !id));
  const [checked, setChecked] = useState<'none' | 'open' | 'all'>('none');
  const faults = wishes.map((wish) => findErrors(application, wish));
  const isFaulty = (index: number): boolean => Object.keys(faults[index] ?? {}).length > 0;
  const isWithdrawal = wishes.length === 0;

  function change(next: ClubWish[], open = editing): void {
    setWishes(next);
    setEditing(open);
    draft.write(next);
  }

  const form = useForm({
    initial: {},
    check: () =>
      wishes.some((_, index) => isFaulty(index))
        ? { errors: { wishes: 'Bitte prüfen Sie die markierten Angaben.' } }
        : checkForm(ApplicationInput, { wishes, fingerprint }),
    async send(body) {
      await api('PUT /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application', { params, body });
      draft.write(null);
      showToast(isWithdrawal ? 'Ihr Antrag ist zurückgezogen' : 'Ihr Antrag ist eingegangen');
      await navigate({ to: '/vereine/$tenantId/$id', params, search: { view: 'seasons' } });
      await reloadClubs();
    },
  });
  const [formError] = Object.values(form.errors);

  return (
    <form
      className="stack"
      noValidate
      onSubmit={(event) => {
        setChecked('all');
        form.submit(event);
      }}
    >
      {suggestions.length > 0 && (
        <Notice title="Ihre Zeiten der letzten Saison sind schon eingetragen">
          Wo es eng wird, hilft eine Ausweichzeit. Beantragt ist erst, was Sie unten absenden.
        </Notice>
      )}
      {wishes.map((wish, index) => {
        const showsErrors = checked === 'all' || (checked === 'open' && index === editing);
        const isEditing = isOpen && (index === editing || (showsErrors && isFaulty(index)));
        return (
          <WishCard
            key={index}
            {...{ application, wish }}
            isOpen={isEditing}
            errors={(showsErrors && faults[index]) || {}}
            onChange={(next) => change(wishes.with(index, next), index)}
            onRemove={() => change(wishes.toSpliced(index, 1), -1)}
            onToggle={() => {
              const mustStay = isEditing && isFaulty(index);
              if (checked !== 'all') setChecked(mustStay ? 'open' : 'none');
              setEditing(isEditing && !mustStay ? -1 : index);
            }}
          />
        );
      })}
      {isOpen && wishes.length < MOST_CLUB_WISHES && (
        <button
          type="button"
          className="button"
          onClick={() => {
            setChecked('none');
            change([...wishes, buildWish(application, wishes.at(-1))], wishes.length);
          }}
        >
          <Icon name="plus" />
          Gruppe hinzufügen
        </button>
      )}
      {formError && checked === 'all' && <p className="field-error">{formError}</p>}
      {form.failure != null && <ErrorNotice error={form.failure} />}
      {form.failure != null && problemOf(form.failure).code === 'entity.stale' && (
        <button type="button" className="button" onClick={() => onReload(wishes)}>
          Neuen Stand mit meinen Eingaben laden
        </button>
      )}
      {isOpen && wishes.length + application.wishes.length > 0 && (
        <button className={`button large ${isWithdrawal ? 'danger' : 'primary'}`} aria-busy={form.isSending}>
          {isWithdrawal
            ? 'Antrag zurückziehen'
            : `Antrag für ${formatCount(wishes.length, 'Gruppe', 'Gruppen')} senden`}
        </button>
      )}
    </form>
  );
}

function ApplicationView(): ReactNode {
  const params = useParams({ from: '/vereine/$tenantId/$id/antrag/$seasonId' });
  const unsaved = useRef<{ base: Application; typed: ClubWish[] }>(undefined);
  // A reload in the background must not replace what is being typed.
  const { data: application, ...load } = useQuery({
    queryKey: ['application', params],
    async queryFn() {
      const newest = await api('GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application', { params });
      if (unsaved.current) {
        const { base, typed } = unsaved.current;
        draftOf(params, newest).write(mergeValues(listGiven(base), typed, listGiven(newest)) as ClubWish[]);
        unsaved.current = undefined;
      }
      return newest;
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <div className="container medium page stack">
      <Link
        to="/vereine/$tenantId/$id"
        params={params}
        search={{ view: 'seasons' }}
        className="back-link"
        activeOptions={{ exact: true }}
      >
        <Icon name="left" />
        Vereinskonto
      </Link>
      <PageHeading title={application ? `Antrag: ${application.name}` : 'Antrag'} />
      {load.isError && <ErrorNotice error={load.error} onRetry={load.refetch} />}
      {load.isPending && <Skeleton shape="tall" />}
      {application && (
        <>
          <p className="muted">
            Für die Zeit vom {formatDate(application.firstDay)} bis zum {formatDate(application.lastDay)}.{' '}
            {application.isOpen
              ? `Bis zum ${formatDate(application.applyUntil)} können Sie alles ändern. Wer früher beantragt, hat keinen Vorteil.`
              : 'Der Antrag lässt sich nicht mehr ändern.'}
          </p>
          <ApplicationForm
            key={application.fingerprint}
            {...{ params, application }}
            onReload={(typed) => {
              unsaved.current = { base: application, typed };
              void load.refetch();
            }}
          />
        </>
      )}
    </div>
  );
}

export function ApplicationPage(): ReactNode {
  return <SignedIn>{() => <ApplicationView />}</SignedIn>;
}
