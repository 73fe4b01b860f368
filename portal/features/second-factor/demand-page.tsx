import type { ComponentProps, ReactNode } from 'react';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { FormPage } from '#portal/components/page.tsx';
import { SetupSteps } from './setup-steps.tsx';

/** For staff of whom the instance requires a second factor. */
export function DemandPage(steps: Omit<ComponentProps<typeof SetupSteps>, 'intro'>): ReactNode {
  return (
    <FormPage title="Zweiten Faktor einrichten">
      <SetupSteps intro={secondFactorTexts.required} {...steps} />
    </FormPage>
  );
}
