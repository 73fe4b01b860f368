import { Button } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { requiredText } from '#common/api/schema.ts';
import { fieldProblem } from '#common/errors.ts';
import { Form, FormSummary, Loading, SubmitButton, TextField, useSchemaForm } from '#desktop/renderer/kit.ts';
import { bridge, server } from '#desktop/renderer/platform/index.ts';
import { Entrance } from './entrance.tsx';

const RETRY_MS = 5000;

const Address = Type.Object({ address: requiredText('Serveradresse', 500) });

export function ServerScreen({ onCancel = () => location.assign('/admin') }: { onCancel?: () => void }): ReactNode {
  const form = useSchemaForm(Address, { values: { address: server?.url ?? '' } });

  async function connect({ address }: { address: string }): Promise<void> {
    const fault = await bridge?.setServer(address);
    if (fault) throw fieldProblem('address', fault.detail);
    location.assign('/admin');
  }

  return (
    <Entrance title="Mit dem Server verbinden">
      <Form form={form} onSubmit={connect}>
        <TextField
          name="address"
          placeholder="buchung.musterstadt.example"
          hint="Es ist die Adresse Ihres Buchungsportals."
        />
        <FormSummary />
        <SubmitButton text="Verbinden" fill />
        {server?.url && <Button variant="minimal" text="Abbrechen" onClick={onCancel} />}
      </Form>
    </Entrance>
  );
}

/** Starts the desktop app only once its server answers. A later outage shows in the status bar and loses nothing. */
export function ServerGate({ children }: { children: ReactNode }): ReactNode {
  const [isChanging, setChanging] = useState(false);
  const { data: fault, refetch } = useQuery({
    queryKey: ['server'],
    queryFn: async () => (await bridge?.checkServer()) ?? null,
    initialData: bridge ? undefined : null,
    enabled: ({ state }) => Boolean(server?.url) && state.data !== null,
    refetchInterval: RETRY_MS,
  });
  const [hasPassed, setPassed] = useState(false);
  if (fault === null && !isChanging && !hasPassed) setPassed(true);

  if (hasPassed) return children;
  if (!server?.url || isChanging) return <ServerScreen onCancel={() => setChanging(false)} />;
  if (!fault) return <Loading />;
  return (
    <Entrance title={fault.title}>
      <div role="alert">{fault.detail}</div>
      <div className="muted">Server: {server.url}</div>
      <Button intent="primary" text="Erneut versuchen" onClick={() => void refetch()} />
      {!server.isFixed && <Button variant="minimal" text="Serveradresse ändern" onClick={() => setChanging(true)} />}
    </Entrance>
  );
}
