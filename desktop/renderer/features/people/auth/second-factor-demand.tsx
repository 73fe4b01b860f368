/** Where the instance requires a second factor, staff without one get no further than this. */

import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { client, Modal, refresh, toast, useSession } from '#desktop/renderer/kit.ts';
import { SetupSteps } from '../second-factor/setup-steps.tsx';
import { Entrance } from './entrance.tsx';
import { useReturnAddress } from './return-address.ts';

const TITLE = 'Zweiten Faktor einrichten';

function DemandedSteps(steps: Omit<ComponentProps<typeof SetupSteps>, 'onCodesShown'>): ReactNode {
  const [areCodesShown, setCodesShown] = useState(false);
  const signOut = (): Promise<void> => client('POST /auth/signout').then(() => location.reload(), toast.problem);
  return (
    <div className="stack">
      <SetupSteps {...steps} onCodesShown={() => setCodesShown(true)} />
      {!areCodesShown && <Button variant="minimal" text="Abmelden" onClick={() => void signOut()} />}
    </div>
  );
}

/** Between the sign-in and the first screen. */
export function SecondFactorScreen(): ReactNode {
  const [user] = useState(useSession().user);
  const href = useReturnAddress();
  const navigate = useNavigate();

  async function enter(): Promise<void> {
    await refresh('/auth/me');
    await navigate({ href, replace: true });
  }

  return (
    <Entrance title={TITLE} className="is-wide">
      <DemandedSteps user={user} intro={secondFactorTexts.required} onDone={() => void enter()} />
    </Entrance>
  );
}

/** For a requirement that begins in the middle of work. It lies on top, so that a half-filled form is not lost. */
export function SecondFactorDialog(): ReactNode {
  const { user, mustSetUpSecondFactor } = useSession();
  const [isUnderWay, setUnderWay] = useState(false);
  // Another window may set it up, or an owner lift the requirement. What was refused meanwhile is then loaded.
  useEffect(() => (mustSetUpSecondFactor ? () => void refresh() : undefined), [mustSetUpSecondFactor]);
  if (!mustSetUpSecondFactor && !isUnderWay) return null;
  return (
    <Modal title={TITLE} size="small">
      <DemandedSteps
        user={user}
        intro={`${secondFactorTexts.required} Ihre Eingaben bleiben erhalten.`}
        onStarted={() => setUnderWay(true)}
        onDone={() => setUnderWay(false)}
      />
    </Modal>
  );
}
