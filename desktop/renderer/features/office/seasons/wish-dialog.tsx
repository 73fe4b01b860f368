import { useState, type ReactNode } from 'react';
import type { SeasonRoom } from '#common/api/office/season-plan.ts';
import { WishInput, type Season, type Wish, type WishOption } from '#common/api/office/seasons.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { CustomerSearch } from '#desktop/renderer/features/people/customers/customer-search.tsx';
import {
  Field,
  FieldRow,
  FormDialog,
  NumberField,
  SelectField,
  TextField,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
} from '#desktop/renderer/kit.ts';
import { useSeasonParams } from './season-page.tsx';
import { WindowFields } from './window-fields.tsx';

const newOption = (): WishOption => ({ bookableIds: [], weekdays: [], startTime: '', endTime: '' });

interface Props {
  season: Season;
  rooms: readonly SeasonRoom[];
  wish: Partial<Wish>;
  onClose: () => void;
}

export function WishDialog({ season, rooms, wish, onClose }: Props): ReactNode {
  const params = useSeasonParams(season);
  const usual = { customerId: '', group: '', rank: season.ranks.length, minutes: 90, timesPerWeek: 1 };
  const form = useSchemaForm(WishInput, {
    values: { ...usual, options: [newOption()], ...wish },
    check: ({ customerId }) => ({ customerId: !customerId && 'Bitte wählen Sie einen Verein.' }),
  });
  useCatchUp<WishInput>(form, wish.id ? (wish as Wish) : undefined);
  const save = useApiMutation('PUT /api/{tenantId}/seasons/{id}/wishes', {
    success: 'Wunsch gespeichert',
    failure: false,
  });
  const [clubName, setClubName] = useState(wish.customerName);
  const roomOptions = rooms.map(({ id, title }) => ({ value: id, label: title }));

  return (
    <FormDialog
      title={wish.id ? 'Wunsch bearbeiten' : 'Wunsch erstellen'}
      size="large"
      {...{ form, onClose }}
      footer={
        wish.id && (
          <span className="muted">Mit anderer Dauer oder anderen Wunschzeiten verliert er seine Zeiten im Plan.</span>
        )
      }
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <Field<string> name="customerId" hasOwnLabel>
        {({ onChange }) => (
          <FieldRow>
            <div className="grow">
              <CustomerSearch
                label={clubName ? 'Anderen Verein wählen' : 'Verein wählen'}
                onPick={(customer) => {
                  onChange(customer.id);
                  setClubName(bookerNameOf(customer));
                }}
              />
            </div>
            <strong className="row grow" aria-live="polite">
              {clubName}
            </strong>
          </FieldRow>
        )}
      </Field>
      <FieldRow>
        <TextField name="group" placeholder="Etwa „Handball D-Jugend“" />
        <SelectField
          name="rank"
          options={season.ranks.map((name, index) => ({ value: index + 1, label: `${index + 1} · ${name}` }))}
        />
      </FieldRow>
      <FieldRow>
        <NumberField name="minutes" label="Dauer" unit="Min." isRequired />
        <NumberField name="timesPerWeek" hint="Sie liegen an verschiedenen Tagen." isRequired />
      </FieldRow>
      <h3>Wunschzeiten, die liebste zuerst</h3>
      <ListField
        name="options"
        noun="Wunschzeit"
        emptyText="Ein Wunsch braucht mindestens eine Wunschzeit."
        newEntry={newOption}
      >
        {(path) => <WindowFields path={path} rooms={roomOptions} roomsPlaceholder="Einer dieser Räume genügt" />}
      </ListField>
    </FormDialog>
  );
}
