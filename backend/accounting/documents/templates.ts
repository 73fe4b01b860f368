import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { readBlob, storeBlob, type BlobRow } from '#backend/platform/files/blobs.ts';
import { filesWithBlobs } from '#backend/platform/files/store.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { TenantSettings } from '#common/api/people/tenants.ts';
import type { DocumentKind } from '#common/domain/documents.ts';
import { templatesTable } from './tables.ts';

const readTemplate = (kind: DocumentKind): string =>
  readFileSync(join(packageRoot, 'resources', 'templates', `${kind}.html`), 'utf8');

export const builtInTemplates: Record<DocumentKind, string> = {
  invoice: readTemplate('invoice'),
  receipt: readTemplate('receipt'),
  cancellation: readTemplate('cancellation'),
};

export const templateOf = (settings: TenantSettings, kind: DocumentKind): string =>
  (kind !== 'cancellation' && settings[`${kind}Template`]) || builtInTemplates[kind];

/** Only a picture among the tenant's own files can be a logo; nothing is ever fetched. */
export async function findLogo(db: TenantDb, logoUrl: string): Promise<BlobRow | undefined> {
  const name = new URLSearchParams(logoUrl.split('?')[1]).get('name');
  if (!name) return undefined;
  return filesWithBlobs(db)
    .where({ filename: name.replace(/^\//, '') })
    .where('mediaType', 'like', 'image/%')
    .first<BlobRow | undefined>('blobs.*');
}

/** Keeps the template and the logo as they are now, and answers the name under which they are kept. */
export async function freezeTemplate({ db, tenant }: TenantContext, kind: DocumentKind): Promise<string> {
  const html = templateOf(tenant.settings, kind);
  const logo = await findLogo(db, tenant.settings.logoUrl);
  const digest = digestOf(`${logo?.digest ?? ''} ${html}`);
  if (await db.from(templatesTable).where({ digest }).first('digest')) return digest;

  const logoBlobPk = logo ? await storeBlob(db, await readBlob(db, logo.pk), logo.mediaType) : null;
  await db
    .acrossTenants(templatesTable)
    .insert({ tenantId: tenant.id, digest, html, logoBlobPk })
    .onConflict()
    .ignore();
  return digest;
}
