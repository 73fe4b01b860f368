/** What may be uploaded. The server checks the content too. */

export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;

export const pictureExtensions = ['jpg', 'jpeg', 'png', 'svg'] as const;
const documentExtensions = [
  'pdf',
  'doc',
  'docx',
  'xls',
  'xlsx',
  'ppt',
  'pptx',
  'txt',
  'zip',
  'rar',
  '7z',
  'md',
] as const;
export const uploadExtensions = [...documentExtensions, ...pictureExtensions];

export type UploadExtension = (typeof uploadExtensions)[number];

export const attachmentTypeLabels = {
  agreement: 'Nutzungsbedingungen',
  'privacy-agreement': 'Datenschutzerklärung',
  'user-manual': 'Bedienungsanleitung',
  'security-information': 'Sicherheitshinweise',
  'product-information': 'Produktinformationen',
};

export const UPLOAD_TOO_LARGE = 'Die maximale Dateigröße beträgt 10 MB';

export const extensionOf = (name: string): string => /\.([^.]*)$/.exec(name.trim())?.[1]?.toLowerCase() ?? '';

/** Why a file is refused by its name and size alone, or null. */
export function uploadRefusal(
  name: string,
  size: number,
  allowed: readonly string[] = uploadExtensions,
): string | null {
  const extension = extensionOf(name);
  if (!allowed.includes(extension)) return `Die Dateiendung "${extension}" ist nicht erlaubt`;
  if (size === 0) return 'Die Datei ist leer.';
  return size > MAX_UPLOAD_BYTES ? UPLOAD_TOO_LARGE : null;
}

/** The name, with its access level and folder, that a link to an uploaded file has. */
export const filenameInLink = (link: string): string | undefined =>
  /^\S*\/api\/[^/]+\/files\/get\?/.test(link)
    ? new URLSearchParams(link.split('?')[1]).get('name')?.replace(/^\//, '')
    : undefined;
