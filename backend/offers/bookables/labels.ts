/** Tags and flags, of bookables and of events. */

import { uniq } from 'es-toolkit';
import type { StaffContext } from '#backend/platform/context.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { compareTexts } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';

export type Labels = Record<'tags' | 'flags', string[]>;

/** Filters name their tags with commas between them, so a tag that holds one could never be chosen. */
export const separateTags = (tags: readonly string[]): string[] =>
  uniq(tags.flatMap((tag) => tag.split(',').map((part) => part.trim())).filter(Boolean));

export function labelsOf(records: readonly Labels[]): Labels {
  const all = (kind: keyof Labels): string[] => uniq(records.flatMap((record) => record[kind])).toSorted(compareTexts);
  return { tags: all('tags'), flags: all('flags') };
}

/** Only owners introduce new ones; everyone else chooses from those in use. */
export function assertMayUseLabels({ viewer, tenant }: StaffContext, wanted: Labels, inUse: Labels, path = ''): void {
  if (ownsTenant(viewer.permissions, tenant.id)) return;
  for (const kind of ['tags', 'flags'] as const) {
    const unknown = wanted[kind].find((label) => !inUse[kind].includes(label));
    if (unknown !== undefined) {
      const message = `„${unknown}“ gibt es noch nicht. Neue Tags und Flags können nur Besitzer des Mandanten anlegen.`;
      throw fieldProblem(path + kind, message, 'auth.forbidden');
    }
  }
}
