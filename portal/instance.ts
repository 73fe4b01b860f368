import { useQuery } from '@tanstack/react-query';
import type { PublicInstance } from '#common/api/people/instance.ts';
import { api } from './api.ts';

/** The server writes it into the page, so that the banner and the title are right from the first paint. */
function embeddedInstance(): PublicInstance | undefined {
  const json = document.getElementById('instance')?.textContent;
  return json ? (JSON.parse(json) as PublicInstance) : undefined;
}

/** The installation's public settings. */
export const useInstance = (): PublicInstance | undefined =>
  useQuery({
    queryKey: ['instance'],
    queryFn: () => api('GET /api/instances/public'),
    initialData: embeddedInstance,
  }).data;

/** Whether mails about accounts reach anyone. */
export const useInstanceHasMail = (): boolean => useInstance()?.hasMail ?? true;
