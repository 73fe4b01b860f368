import * as Type from 'typebox';
import type { Static } from 'typebox';
import { instant } from '../schema.ts';

export const FieldChange = Type.Object({ label: Type.String(), from: Type.String(), to: Type.String() });
export type FieldChange = Static<typeof FieldChange>;

export const HistoryEntry = Type.Object({
  id: Type.Integer(),
  time: instant('Zeitpunkt'),
  action: Type.String({ description: 'A stable dotted name, such as `booking.committed`' }),
  title: Type.String({ description: 'What happened, in German' }),
  actor: Type.String({ description: 'Who did it, in German' }),
  note: Type.String(),
  changes: Type.Array(FieldChange),
});
export type HistoryEntry = Static<typeof HistoryEntry>;
