import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import { askForExemption } from '#backend/accounting/documents/exemption.ts';
import { assertDocumentSettings } from '#backend/accounting/documents/preview.ts';
import { checkContractTemplate } from '#backend/booking/lettings/letters.ts';
import { addCatalogue } from '#backend/offers/stamp.ts';
import { lockInstance } from '#backend/people/instance/commands.ts';
import { addFirstOwner } from '#backend/people/members/commands.ts';
import { addBuiltInRole } from '#backend/people/roles/commands.ts';
import { getTenant, hasRoomForTenant } from '#backend/people/tenants/queries.ts';
import { applicationOf, mergeSettings } from '#backend/people/tenants/settings.ts';
import { addTenant, updateTenant } from '#backend/people/tenants/store.ts';
import { tenantContactColumns, tenantsTable } from '#backend/people/tenants/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { inTenant, inTransaction, type Context, type SignedIn } from '#backend/platform/context.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { assertMailAccountComplete } from '#backend/platform/mail/account.ts';
import { assertMailTemplateWorks } from '#backend/platform/mail/trial.ts';
import type { Services } from '#backend/platform/services.ts';
import { splitRoute } from '#common/api/endpoint.ts';
import { api } from '#common/api/index.ts';
import { Tenant, type TenantInput, type TenantSettings } from '#common/api/people/tenants.ts';
import { isCreditorId } from '#common/domain/bank.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { fillAddress } from '#common/domain/tenant-address.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { followTenantLockers } from '../lockers/switching-on.ts';

/** A tenant's id is a segment of its paths, so it must not be a word that another path has in that place. */
const isReserved = (id: string): boolean =>
  Object.keys(api).some((route) => splitRoute(route).path.split('/').slice(2, 4).includes(id));

async function checkedSettings(
  services: Services,
  stored: TenantSettings,
  input: Partial<TenantSettings>,
): Promise<TenantSettings> {
  const settings = mergeSettings(services.secrets, stored, input);
  if (!settings.useInstanceMail) assertMailAccountComplete(settings);
  settings.creditorId = settings.creditorId.replace(/\s/g, '').toUpperCase();
  if (settings.creditorId && !isCreditorId(settings.creditorId))
    throw fieldProblem(
      'creditorId',
      'Diese Gläubiger-Identifikationsnummer ist ungültig. Bitte prüfen Sie sie auf Tippfehler.',
    );
  await assertMailTemplateWorks(services, input.genericMailTemplate, 'genericMailTemplate');
  return settings;
}

export const createTenant = (outer: SignedIn<Context>, input: TenantInput): Promise<TenantRecord> =>
  inTransaction(outer, async (context) => {
    const { db, services, viewer } = context;
    await lockInstance(db);
    if (!(await hasRoomForTenant(context))) throw new Problem('tenant.limitReached');
    const id = input.id ?? randomUUID();
    if (isReserved(id) || (await db.shared(tenantsTable).where({ id }).first('id'))) {
      throw fieldProblem('id', `Die Kennung „${id}“ ist bereits vergeben.`, 'tenant.idTaken');
    }

    const settings = await checkedSettings(services, defaultTenantSettings, input);
    Object.assign(settings, fillAddress(settings, input.location));
    const tenant = { id, ...pick(input, tenantContactColumns), settings, version: 1 };
    await assertDocumentSettings(tenant);
    if (tenant.settings.contractTemplate) await checkContractTemplate(tenant);
    await addTenant(db, tenant);
    const scoped = inTenant(context, tenant);
    await addFirstOwner(scoped.db, viewer.pk);
    await addCatalogue(scoped.db);
    await addBuiltInRole(scoped.db);
    await recordHistory(scoped, [{ action: 'tenant.created', subjectId: id, note: tenant.name }]);
    return tenant;
  });

export const saveTenant = (
  outer: SignedIn<Context>,
  input: Partial<TenantInput> & { id: string },
): Promise<TenantRecord> =>
  inTransaction(outer, async (context) => {
    const { db, services, viewer } = context;
    await lockInstance(db);
    const stored = await getTenant(db, input.id);
    if (!ownsTenant(viewer.permissions, stored.id)) throw new Problem('auth.forbidden');
    assertCurrent(stored, input);

    const settings = await checkedSettings(services, stored.settings, input);
    Object.assign(settings, fillAddress(settings, input.location ?? stored.location, stored.location));
    const tenant = { ...stored, ...pick(input, tenantContactColumns), settings, version: stored.version + 1 };
    await assertDocumentSettings(tenant, stored.settings);
    if (tenant.settings.contractTemplate !== stored.settings.contractTemplate) await checkContractTemplate(tenant);
    // A save that leaves the reason out is about other settings, and is not held up.
    if (input.taxExemptionText !== undefined && applicationOf(settings, 'invoice').active) {
      const question = await askForExemption(db.forTenant(tenant.id), tenant);
      if (question) throw fieldProblem('taxExemptionText', question);
    }
    await updateTenant(db, tenant);
    await followTenantLockers(inTenant(context, tenant), stored.settings);
    const changes = changesBetween(
      Tenant,
      { ...stored, ...stored.settings, version: tenant.version },
      { ...tenant, ...settings },
    );
    await recordHistory(inTenant(context, tenant), [
      { action: 'tenant.updated', subjectId: tenant.id, note: tenant.name, changes },
    ]);
    return tenant;
  });
