/** What may be uploaded. The server checks the content too. */

export const MOST_UPLOAD_MB = 10;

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

export const explainTooLarge = (mostMb: number): string => `Die maximale Dateigröße beträgt ${mostMb} MB`;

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
  return size > MOST_UPLOAD_MB * 1024 * 1024 ? explainTooLarge(MOST_UPLOAD_MB) : null;
}

/** The name, with its access level and folder, that a link to an uploaded file has. */
export const filenameInLink = (link: string): string | undefined =>
  /^\S*\/api\/[^/]+\/files\/get\?/.test(link)
    ? new URLSearchParams(link.split('?')[1]).get('name')?.replace(/^\//, '')
    : undefined;
