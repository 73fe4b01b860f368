import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { capabilities, capabilityNames, type Capability } from '#common/domain/capabilities.ts';
import { client, Page, refresh, toast, useCapability, useTenantId } from '#desktop/renderer/kit.ts';
import './tenants.css';

/** The list is read anew, so that a switch which a colleague has just set stays as it is. */
async function switchCapability(tenantId: string, name: Capability, isOn: boolean): Promise<void> {
  const { capabilities: stored, version } = await client('GET /api/tenants/{tenantId}', { params: { tenantId } });
  const others = stored.filter((other) => other !== name);
  try {
    await client('PUT /api/tenants', {
      body: { id: tenantId, version, capabilities: isOn ? [...others, name] : others },
    });
  } finally {
    // A change whose answer was lost may have arrived.
    await refresh('/api/tenants');
  }
  toast.success(`„${capabilities[name].title}“ ist ${isOn ? 'eingeschaltet' : 'ausgeschaltet'}.`);
}

function CapabilityCard({ name }: { name: Capability }): ReactNode {
  const tenantId = useTenantId();
  const { title, description } = capabilities[name];
  return (
    <section className="panel capability">
      <Switch
        size="large"
        label={title}
        aria-describedby={`capability-${name}`}
        checked={useCapability(name)}
        onChange={({ target }) => void switchCapability(tenantId, name, target.checked).catch(toast.problem)}
      />
      <p id={`capability-${name}`} className="muted">
        {description}
      </p>
    </section>
  );
}

export function CapabilitiesScreen(): ReactNode {
  return (
    <Page isPadded>
      <div className="stack capabilities">
        <p>
          Schalten Sie ein, was Sie brauchen. Alles andere bleibt aus Menü und Formularen heraus. Was Sie schon angelegt
          haben, bleibt nach dem Ausschalten sichtbar und gültig.
        </p>
        {capabilityNames.map((name) => (
          <CapabilityCard key={name} name={name} />
        ))}
      </div>
    </Page>
  );
}
