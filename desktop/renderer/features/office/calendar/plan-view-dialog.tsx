import { Button } from '@blueprintjs/core';
import { group as groupBy } from 'd3-array';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { PlanViewInput, type HallGroup, type PlanView } from '#common/api/office/plan-views.ts';
import { layOutHalls, type Hall } from '#common/domain/hall-lanes.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { compareTexts } from '#common/domain/words.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import {
  ActionDropdown,
  FormDialog,
  Loaded,
  Modal,
  MultiSelectField,
  refresh,
  TextField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

interface Props {
  stored?: PlanView;
  /** A new view starts with the halls of these rooms. */
  filteredIds: string[];
  onSaved: (view: PlanView) => void;
  onClose: () => void;
}

function Groups({ halls, offers }: { halls: Hall[]; offers: Bookable[] }): ReactNode {
  const { control, setValue } = useFormContext<PlanViewInput>();
  const groups = useWatch({ control, name: 'groups' });
  const placedIds = new Set(groups.flatMap(({ bookableIds }) => bookableIds));
  const hallIds = new Set(halls.map(({ id }) => id));
  const waiting = offers.filter(({ id }) => hallIds.has(id) && !placedIds.has(id));
  const byTag = groupBy(
    waiting.flatMap(({ id, tags }) => tags.map((tag) => ({ id, tag }))),
    ({ tag }) => tag,
  );

  function add(group: HallGroup): void {
    const filled = groups.filter(({ name, bookableIds }) => name || bookableIds.length > 0);
    setValue('groups', [...filled, group], { shouldDirty: true });
  }

  const additions = [
    ...[...byTag]
      .toSorted(([a], [b]) => compareTexts(a, b))
      .map(([tag, own]) => ({ label: `Mit dem Tag „${tag}“ (${own.length})`, name: tag, own })),
    { label: `Alle übrigen (${waiting.length})`, name: placedIds.size > 0 ? 'Weitere' : '', own: waiting },
  ].map(({ label, name, own }) => ({
    label,
    icon: 'plus' as const,
    run: () => add({ name, bookableIds: own.map(({ id }) => id) }),
  }));

  return (
    <>
      <ListField name="groups" noun="Gruppe" newEntry={() => ({ name: '', bookableIds: [] })}>
        {(path, index) => (
          <>
            <TextField name={`${path}.name`} />
            <MultiSelectField
              name={`${path}.bookableIds`}
              options={offers
                .filter(({ id }) => groups[index]?.bookableIds.includes(id) || (hallIds.has(id) && !placedIds.has(id)))
                .map(({ id, title }) => ({ value: id, label: title }))}
            />
          </>
        )}
      </ListField>
      {waiting.length > 0 && (
        <div>
          <ActionDropdown actions={additions}>
            <Button icon="tag" endIcon="caret-down" text="Mehrere Hallen als Gruppe hinzufügen" />
          </ActionDropdown>
        </div>
      )}
    </>
  );
}

function ViewForm({ stored, filteredIds, offers, onSaved, onClose }: Props & { offers: Bookable[] }): ReactNode {
  const params = { tenantId: useTenantId() };
  const views = useApi('GET /api/{tenantId}/plan-views', { params });
  const halls = layOutHalls(offers.filter(isLetByTime));
  const filtered = halls.filter(({ rooms }) => rooms.some(({ id }) => filteredIds.includes(id)));
  const values = stored ?? { name: '', groups: [{ name: '', bookableIds: filtered.map(({ id }) => id) }] };
  const form = useSchemaForm(PlanViewInput, { values });
  useCatchUp<PlanViewInput>(form, views.data?.find(({ id }) => id === stored?.id) ?? values);
  const save = useApiMutation('PUT /api/{tenantId}/plan-views', { success: 'Ansicht gespeichert', failure: false });

  async function submit(body: PlanViewInput): Promise<void> {
    const saved = await save.mutateAsync({ params, body });
    await refresh('/plan-views');
    onSaved(saved);
  }

  return (
    <FormDialog title={stored ? 'Ansicht bearbeiten' : 'Neue Ansicht'} form={form} onClose={onClose} onSubmit={submit}>
      <TextField name="name" hint="Eine Ansicht zeigt ausgewählte Hallen in Gruppen und steht allen im Amt bereit." />
      <Groups halls={halls} offers={offers} />
    </FormDialog>
  );
}

export function PlanViewDialog(props: Props): ReactNode {
  const offers = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  if (offers.data)
    return <ViewForm {...props} offers={offers.data.toSorted((a, b) => compareTexts(a.title, b.title))} />;
  return (
    <Modal title="Ansicht" onClose={props.onClose}>
      <Loaded source={offers}>{() => null}</Loaded>
    </Modal>
  );
}
