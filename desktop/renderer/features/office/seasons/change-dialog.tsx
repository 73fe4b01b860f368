import type { ReactNode } from 'react';
import { PlanChange } from '#common/api/office/season-plan.ts';
import { nameWish, type SeasonWeek } from '#common/domain/season-week.ts';
import { FormDialog, TextField, useSchemaForm } from '#desktop/renderer/kit.ts';

const WORDS = {
  place: ['Zeit vergeben', 'erhält'],
  remove: ['Zeit entziehen', 'verliert'],
  ban: ['Zeit ausschließen', 'erhält auch in keinem neuen Vorschlag'],
} as const;

/** A change that takes something from someone. */
export type WeightyChange = PlanChange & { action: keyof typeof WORDS };

interface Props {
  week: SeasonWeek;
  change: WeightyChange;
  onSubmit: (change: PlanChange) => Promise<void>;
  onClose: () => void;
}

export function ChangeDialog({ week, change, onSubmit, onClose }: Props): ReactNode {
  const form = useSchemaForm(PlanChange, { values: change });
  const [title, verb] = WORDS[change.action];
  const wish = week.wishes.get(change.wishId);
  const losers = change.displacedWishIds.flatMap((id) => week.wishes.get(id) ?? []);
  return (
    <FormDialog title={title} submitText={title} {...{ form, onSubmit, onClose }}>
      <div>
        <strong>{wish && nameWish(wish)}</strong> (Rang {wish?.rank}) {verb} {week.nameSlot(change.slot)}.
      </div>
      {losers.map((loser) => (
        <div key={loser.id}>
          Verdrängt wird <strong>{nameWish(loser)}</strong> (Rang {loser.rank})
          {loser.rank < (wish?.rank ?? 0) && ', obwohl dieser Rang vorgeht'}.
        </div>
      ))}
      <TextField name="note" hint="Sie steht im Verlauf der Runde, nicht im Bescheid." />
    </FormDialog>
  );
}
