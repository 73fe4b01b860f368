import { useEffect } from 'react';
import type { SchemaForm } from './use-form.ts';

/** Lets an untouched form follow its entity, whose first answer may be an old one from the cache. */
export function useNewest<Values extends { version?: number }>(form: SchemaForm<Values>, entity: Values): void {
  const { reset, getValues } = form;
  const { isDirty } = form.formState;
  useEffect(() => {
    if (!isDirty && (entity.version ?? 0) > (getValues().version ?? 0)) reset(entity);
  }, [entity, isDirty, reset, getValues]);
}
