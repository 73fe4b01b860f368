import { Button } from '@blueprintjs/core';
import { group as groupBy } from 'd3-array';
import { sumBy } from 'es-toolkit';
import { useState, type CSSProperties, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Season } from '#common/api/office/seasons.ts';
import { nullable } from '#common/api/schema.ts';
import { formatNumber } from '#common/domain/format.ts';
import type { SeasonWeek } from '#common/domain/season-week.ts';
import { compareTexts, matchesSearch } from '#common/domain/words.ts';
import { Facts, FormDialog, NumberField, useApiMutation, useSchemaForm, useSeen } from '#desktop/renderer/kit.ts';
import { useSeasonParams } from './season-page.tsx';

/** In minutes a week. */
interface Club {
  id: string;
  name: string;
  asked: number;
  granted: number;
  cap: number | undefined;
}

const formatHours = (minutes: number): string => formatNumber(Math.round(minutes / 0.6) / 100);

/** Those that got the least come first. */
const listClubs = (week: SeasonWeek): Club[] =>
  [...groupBy(week.board.wishes, ({ customerId }) => customerId)]
    .map(([id, wishes]) => ({
      id,
      name: wishes[0]?.customerName ?? '',
      asked: sumBy(wishes, (wish) => wish.minutes * wish.timesPerWeek),
      granted: sumBy(wishes, (wish) => wish.minutes * week.listTimes(wish).length),
      cap: week.board.caps.find(({ customerId }) => customerId === id)?.minutes,
    }))
    .toSorted((a, b) => a.granted / a.asked - b.granted / b.asked || compareTexts(a.name, b.name));

const CapForm = Type.Object({
  hours: nullable(Type.Number({ title: 'Höchstens Stunden pro Woche', minimum: 0, maximum: 1000 })),
});

function CapDialog({ season, club, onClose }: { season: Season; club: Club; onClose: () => void }): ReactNode {
  const params = useSeasonParams(season);
  const form = useSchemaForm(CapForm, { values: { hours: club.cap === undefined ? null : club.cap / 60 } });
  const save = useApiMutation('PUT /api/{tenantId}/seasons/{id}/caps', {
    success: 'Grenze gespeichert',
    failure: false,
  });
  const expectedMinutes = useSeen(club.cap ?? null, save.error);
  return (
    <FormDialog
      title={`Stunden begrenzen: ${club.name}`}
      size="small"
      {...{ form, onClose }}
      onSubmit={({ hours }) =>
        save.mutateAsync({
          params,
          body: { customerId: club.id, minutes: hours === null ? null : Math.round(hours * 60), expectedMinutes },
        })
      }
    >
      <Facts facts={[['Bisher', expectedMinutes === null ? 'ohne Grenze' : `${formatHours(expectedMinutes)} Std.`]]} />
      <NumberField name="hours" unit="Std." hint="Leer heißt ohne Grenze. Der nächste Vorschlag hält sie ein." />
    </FormDialog>
  );
}

interface Props {
  season: Season;
  week: SeasonWeek;
  search: string | undefined;
  selectedId: string | undefined;
  disabled: string | false;
  onSelect: (id: string | undefined) => void;
}

/** Each club's share of the hours that it asked for. */
export function ClubShares({ season, week, search, selectedId, disabled, onSelect }: Props): ReactNode {
  const [cappedId, setCappedId] = useState<string>();
  const clubs = listClubs(week).filter(({ name }) => matchesSearch(search, name));
  const capped = clubs.find(({ id }) => id === cappedId);
  return (
    <>
      {clubs.length === 0 && <p className="muted">Dazu passt kein Verein.</p>}
      <ul className="season-list">
        {clubs.map((club) => {
          const share = `${Math.round((100 * club.granted) / club.asked)}%`;
          return (
            <li key={club.id} className="row">
              <button
                type="button"
                className="season-entry season-share grow"
                style={{ '--share': share } as CSSProperties}
                aria-pressed={club.id === selectedId}
                onClick={() => onSelect(club.id === selectedId ? undefined : club.id)}
              >
                {club.name}
                <span className="muted">
                  {share.replace('%', ' %')} · {formatHours(club.granted)} von {formatHours(club.asked)} Std.
                  {club.cap !== undefined && ` · höchstens ${formatHours(club.cap)}`}
                </span>
              </button>
              <Button
                variant="minimal"
                icon="stopwatch"
                title="Stunden begrenzen"
                aria-label={`Stunden begrenzen: ${club.name}`}
                disabled={Boolean(disabled)}
                onClick={() => setCappedId(club.id)}
              />
            </li>
          );
        })}
      </ul>
      {capped && <CapDialog season={season} club={capped} onClose={() => setCappedId(undefined)} />}
    </>
  );
}
