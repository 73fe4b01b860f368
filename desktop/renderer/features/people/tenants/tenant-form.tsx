import { omit, pick } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { TenantInput, type Tenant } from '#common/api/people/tenants.ts';
import { mailAccountErrors } from '#common/domain/mail-account.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import {
  LongForm,
  toast,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useSlot,
  type Placed,
  type SchemaForm,
} from '#desktop/renderer/kit.ts';
import { bookingSection } from './sections/booking.tsx';
import { eventsSection } from './sections/events.tsx';
import { generalSection } from './sections/general.tsx';
import { lockersSection } from './sections/lockers.tsx';
import { mailSection } from './sections/mail.tsx';
import { onSiteSection } from './sections/on-site.tsx';
import { onlinePaymentSection } from './sections/online-payment.tsx';
import { remindersSection } from './sections/reminders.tsx';
import { webSection } from './sections/web.tsx';
import { tenantSections, type SeparateSettings, type TenantSection, type Versioned } from './slots.ts';

const ownSections: Placed<TenantSection>[] = [
  [10, generalSection],
  [20, webSection],
  [30, mailSection],
  [60, onlinePaymentSection],
  [70, onSiteSection],
  [80, lockersSection],
  [90, bookingSection],
  [95, remindersSection],
  [100, eventsSection],
];

/** On the settings page, the separate settings stand beside the tenant's fields, each under its name. */
type TenantValues = TenantInput & Record<string, unknown>;

export const useSeparateSettings = (): SeparateSettings[] =>
  useSlot(tenantSections).flatMap(({ separate }) => separate ?? []);

export function useTenantForm(tenant: Partial<TenantValues> | undefined, isBrief = false): SchemaForm<TenantValues> {
  const separates = useSeparateSettings();
  const [schema] = useState(() =>
    Type.Object({
      ...TenantInput.properties,
      ...Object.fromEntries(separates.map((separate) => [separate.name, Type.Optional(separate.schema)])),
    }),
  );
  const form = useSchemaForm<typeof schema, TenantValues>(schema, {
    values: tenant ?? {
      id: '',
      name: '',
      contactName: '',
      location: '',
      mail: '',
      phone: '',
      website: '',
      ...defaultTenantSettings,
      ...(isBrief && { capabilities: [], notifiesOffice: true }),
    },
    check: (values) => (values.useInstanceMail ? {} : mailAccountErrors(values)),
  });
  useCatchUp(form, tenant as TenantValues | undefined);
  return form;
}

interface TenantFormProps {
  form: SchemaForm<TenantValues>;
  /** Undefined for a new tenant. */
  tenantId: string | undefined;
  isPage: boolean;
  /** Only what a new tenant cannot do without. */
  isBrief?: boolean;
  footer: ReactNode;
  onSaved?: (tenant: Tenant) => unknown;
}

/** The one form behind the settings page and the dialogs. */
export function TenantForm({ form, tenantId, isPage, isBrief, footer, onSaved }: TenantFormProps): ReactNode {
  const create = useApiMutation('POST /api/tenants', { success: 'Der Mandant wurde angelegt.', failure: false });
  const update = useApiMutation('PUT /api/tenants', {
    failure: 'Fehler beim Speichern der Änderungen.',
  });

  const separates = useSeparateSettings();

  async function save(values: TenantValues): Promise<void> {
    const names = separates.map(({ name }) => name);
    const body = omit(values, names) as TenantInput;
    const saved = await (tenantId
      ? update.mutateAsync({ body: { ...body, id: tenantId } })
      : create.mutateAsync({ body }));
    const stored: Record<string, unknown> = pick(form.formState.defaultValues ?? {}, names);
    form.reset({ ...saved, ...stored });
    for (const separate of isPage ? separates : []) {
      const { name } = separate;
      // What was typed and is not saved yet stays in the form if this is refused.
      for (const unsaved of names.slice(names.indexOf(name)))
        form.setValue(unsaved, values[unsaved], { shouldDirty: true });
      stored[name] = await separate.save(saved.id, values[name] as Versioned, stored[name] as Versioned);
      form.reset({ ...saved, ...stored });
    }
    if (tenantId) toast.success('Änderungen wurden erfolgreich gespeichert.');
    await onSaved?.(saved);
  }

  const sections = useSlot(tenantSections, ownSections)
    .filter((section) => !isBrief || section === generalSection)
    .filter(({ separate, isPageOnly }) => isPage || !(separate ?? isPageOnly))
    .filter(({ isNeeded }) => isNeeded?.(form.formState.defaultValues as TenantValues) ?? true)
    .map(({ title, description, Content }) => ({ title, description, content: <Content {...{ tenantId, isPage }} /> }));
  return <LongForm form={form} sections={sections} onSubmit={save} footer={footer} />;
}
