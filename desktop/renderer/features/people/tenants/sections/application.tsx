import { Button, Callout } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Application, TenantInput } from '#common/api/people/tenants.ts';
import { problemOf } from '#common/errors.ts';

/** One of the tenant form's applications as it is typed, and the path of its fields. */
export function useApplication(id: Application['id']): { path: string; application: Application } {
  const applications = useWatch<TenantInput, 'applications'>({ name: 'applications' }) ?? [];
  const index = applications.findIndex((application) => application.id === id);
  return { path: `applications.${index}`, application: applications[index] ?? { id, active: false } };
}

interface ConnectionTestProps {
  application: Application;
  hint: string;
  /** Answers what to say on success. */
  run: (body: { applications: Application[] }) => Promise<string>;
}

/** Tries what the form holds now, saved or not. */
export function ConnectionTest({ application, hint, run }: ConnectionTestProps): ReactNode {
  const test = useMutation({ mutationFn: (tried: Application) => run({ applications: [tried] }) });
  const isCurrent = JSON.stringify(test.variables) === JSON.stringify(application);
  return (
    <>
      <div className="row">
        <Button
          icon="exchange"
          text="Verbindung testen"
          active={test.isPending}
          onClick={() => test.isPending || test.mutate(application)}
        />
        <span className="muted">{test.isPending ? 'Wird geprüft...' : hint}</span>
      </div>
      {isCurrent && !test.isPending && (
        <Callout compact intent={test.error ? 'danger' : 'success'} role="alert">
          {test.error ? problemOf(test.error).detail : test.data}
        </Callout>
      )}
    </>
  );
}
