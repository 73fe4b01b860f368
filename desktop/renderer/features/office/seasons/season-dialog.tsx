import { Button, Callout } from '@blueprintjs/core';
import { useMemo, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SeasonInput, type Season } from '#common/api/office/seasons.ts';
import { formatCount } from '#common/domain/format.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { ListField, SortableList } from '#desktop/renderer/components/form/list-field.tsx';
import {
  DateField,
  Field,
  FieldRow,
  FormDialog,
  MultiSelectField,
  SelectField,
  SwitchField,
  TextAreaField,
  TextField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useRoomOptions } from '../caretaker/rooms.ts';
import { WindowFields } from './window-fields.tsx';

const USUAL = {
  name: '',
  bookableIds: [],
  ranks: ['Kinder und Jugend', 'Wettkampfsport', 'Breitensport', 'Sonstige'],
  hours: [],
  stepMinutes: 30,
  skipsPublicHolidays: true,
  skipsHolidayPeriods: true,
  appealText: '',
} satisfies Partial<SeasonInput>;

const STEPS = [
  { value: 30, label: 'zur halben Stunde' },
  { value: 15, label: 'zur Viertelstunde' },
];

function RanksField(): ReactNode {
  return (
    <Field<string[]>
      name="ranks"
      hint="Ein früherer Rang geht jedem späteren vor. Wünsche folgen ihrem Rang, wenn Sie ihn verschieben."
    >
      {({ value, onChange }) => {
        const ranks = value ?? [];
        return (
          <SortableList
            noun="Rang"
            keys={ranks.map((_, index) => String(index))}
            onMove={(from, to) => onChange(ranks.toSpliced(from, 1).toSpliced(to, 0, ranks[from] ?? ''))}
            onRemove={(index) => onChange(ranks.toSpliced(index, 1))}
            onAdd={() => onChange([...ranks, ''])}
          >
            {(index) => <TextField name={`ranks.${index}`} label={`Name von Rang ${index + 1}`} isLabelHidden />}
          </SortableList>
        );
      }}
    </Field>
  );
}

interface Props {
  season: Partial<SeasonInput>;
  onSaved?: (season: Season) => unknown;
  onClose: () => void;
}

export function SeasonDialog({ season, onSaved, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const values = useMemo(() => ({ ...USUAL, ...season }) as SeasonInput, [season]);
  const form = useSchemaForm(SeasonInput, { values });
  useCatchUp<SeasonInput>(form, values);
  const save = useApiMutation('PUT /api/{tenantId}/seasons', { success: 'Runde gespeichert', failure: false });
  const rooms = useRoomOptions();
  const { data: bookables = [] } = useApi('GET /api/{tenantId}/bookables', { params });
  const [chosenIds, hours = []] = useWatch({ control: form.control, name: ['bookableIds', 'hours'] });
  // Rooms that come from an import have no opening hours.
  const alwaysOpen = bookables.filter(
    ({ id, isOpeningHoursRelated }) => chosenIds.includes(id) && !isOpeningHoursRelated,
  );

  function chooseAllRooms(): void {
    const partIds = new Set(bookables.flatMap(({ relatedBookableIds }) => relatedBookableIds));
    const halls = bookables.filter((one) => isLetByTime(one) && one.type !== 'resource' && !partIds.has(one.id));
    form.setValue(
      'bookableIds',
      halls.map(({ id }) => id),
      { shouldDirty: true },
    );
  }

  return (
    <FormDialog
      title={season.id ? 'Runde bearbeiten' : 'Runde erstellen'}
      size="large"
      {...{ form, onClose }}
      onSubmit={async (body) => {
        const saved = await save.mutateAsync({ params, body });
        onSaved?.(saved);
      }}
    >
      <TextField name="name" placeholder="Etwa „Wintersaison“" />
      <FieldRow>
        <DateField name="firstDay" isRequired />
        <DateField name="lastDay" isRequired />
        <DateField name="applyUntil" isRequired hint="Bis dahin beantragen Vereine im Portal." />
      </FieldRow>
      <MultiSelectField
        name="bookableIds"
        options={rooms}
        hint={
          <div className="row">
            <span className="grow">Die Teile einer Halle gehören dazu.</span>
            <Button size="small" variant="minimal" text="Alle Räume wählen" onClick={chooseAllRooms} />
          </div>
        }
      />
      <h3>Zeiten, die vergeben werden</h3>
      <ListField
        name="hours"
        noun="Zeitfenster"
        emptyText="Vergeben werden die Öffnungszeiten der Räume."
        newEntry={() => ({ bookableIds: [], weekdays: [1, 2, 3, 4, 5], startTime: '16:00', endTime: '22:00' })}
      >
        {(path) => <WindowFields path={path} rooms={rooms} roomsPlaceholder="Alle Räume ohne eigenes Zeitfenster" />}
      </ListField>
      {hours.length === 0 && alwaysOpen.length > 0 && (
        <Callout compact intent="warning">
          {formatCount(alwaysOpen.length, 'Raum hat', 'Räume haben')} keine Öffnungszeiten. Ohne Zeitfenster vergibt die
          Runde dort jeden Tag rund um die Uhr, und bis zur Veröffentlichung kann im Portal niemand für die Saison
          buchen.
        </Callout>
      )}
      <FieldRow>
        <SelectField name="stepMinutes" label="Eine Zeit beginnt" options={STEPS} />
        <div className="stack grow">
          <SwitchField name="skipsPublicHolidays" />
          <SwitchField name="skipsHolidayPeriods" />
        </div>
      </FieldRow>
      <RanksField />
      <TextAreaField name="appealText" hint="Steht am Ende jedes Bescheids." />
    </FormDialog>
  );
}
