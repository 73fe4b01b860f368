import { useSetAtom } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import type { PublicInstance } from '#common/api/people/instance.ts';
import { titlePrefixAtom } from '../components/page.tsx';
import { useApi } from './api.ts';

/** The installation's public settings; undefined while they load. */
export const useInstance = (): PublicInstance | undefined => useApi('GET /api/instances/public', {}).data;

/** Shows which installation this is: its prefix in the title, and a banner on a test system. */
export function InstanceMarks(): ReactNode {
  const { pageTitlePrefix, isTestSystem } = useInstance() ?? {};
  const setTitlePrefix = useSetAtom(titlePrefixAtom);
  useEffect(() => setTitlePrefix(pageTitlePrefix || 'Belegwerk'), [pageTitlePrefix, setTitlePrefix]);
  return isTestSystem && <aside className="test-banner">Testsystem</aside>;
}
