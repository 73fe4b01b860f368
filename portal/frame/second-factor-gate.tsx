import { lazy, Suspense, useState, type ReactNode } from 'react';
import { queryClient } from '../api.ts';
import { PageSkeleton } from '../components/states.tsx';
import { useSession } from '../session.ts';

const DemandPage = lazy(async () => ({
  default: (await import('../features/second-factor/demand-page.tsx')).DemandPage,
}));

/** Staff who must set up a second factor see that in place of every page. */
export function SecondFactorGate({ children }: { children: ReactNode }): ReactNode {
  const session = useSession();
  const [startedFor, setStartedFor] = useState<string>();
  if (!session || (!session.mustSetUpSecondFactor && startedFor !== session.user.id)) return children;

  async function enter(): Promise<void> {
    // What has been loaded so far was answered as to a guest.
    await queryClient.invalidateQueries();
    setStartedFor(undefined);
  }

  return (
    <Suspense fallback={<PageSkeleton />}>
      <DemandPage user={session.user} onStarted={() => setStartedFor(session.user.id)} onDone={() => void enter()} />
    </Suspense>
  );
}
