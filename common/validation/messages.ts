import { formatNumber } from '../domain/format.ts';
import { explainBadDecimal } from '../domain/input.ts';
import { Problem, type FieldErrors } from '../errors.ts';
import { allowsType, type JsonSchema } from './json-schema.ts';

/** A failed keyword, as ajv and TypeBox both report it. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  params: { limit?: number; missingProperty?: string; requiredProperties?: string[] };
}

const MOST_FIELDS_NAMED = 20;

/** Words a failed check in German: one message per field, and a summary that names the fields. */
export function problemOfSchemaErrors(root: JsonSchema, input: unknown, schemaErrors: readonly SchemaError[]): Problem {
  const errors: FieldErrors = {};
  const sentences: string[] = [];
  for (const { keyword, path, limit } of schemaErrors.slice(0, MOST_FIELDS_NAMED * 5).flatMap(failuresOf)) {
    const field = path.join('.') || 'body';
    if (field in errors || sentences.length === MOST_FIELDS_NAMED) continue;
    const { schema, label, value } = locate(root, input, path);
    const message = schema['x-messages']?.[keyword] ?? defaultMessage(keyword, schema, limit, value);
    errors[field] = message;
    sentences.push(`${message.startsWith(label) ? '' : `${label}: `}${message}${message.endsWith('.') ? '' : '.'}`);
  }
  return new Problem('request.invalid', { detail: sentences.join(' '), errors });
}

function failuresOf({
  keyword,
  instancePath,
  params,
}: SchemaError): { keyword: string; path: string[]; limit: number }[] {
  const path = instancePath.split('/').slice(1);
  const limit = params.limit ?? 0;
  if (keyword === 'required') {
    const missing = params.requiredProperties ?? [params.missingProperty ?? ''];
    return missing.map((name) => ({ keyword, path: [...path, name], limit }));
  }
  return [{ keyword: keyword === 'minLength' && limit === 1 ? 'required' : keyword, path, limit }];
}

function locate(
  root: JsonSchema,
  input: unknown,
  path: string[],
): { schema: JsonSchema; label: string; value: unknown } {
  let found = { schema: root, label: root.title ?? 'Anfrage', value: input };
  for (const step of path) {
    const schema = found.schema.items ?? found.schema.properties?.[step] ?? {};
    const value = (found.value as Record<string, unknown> | undefined)?.[step];
    found = { schema, label: schema.title ?? (found.schema.items ? found.label : step), value };
  }
  return found;
}

function defaultMessage(keyword: string, schema: JsonSchema, limit: number, value: unknown): string {
  switch (keyword) {
    case 'required':
      return 'Pflichtfeld';
    case 'type':
      return typeMessage(schema, value);
    case 'minimum':
      return limit === 0 ? 'Nur positive Werte erlaubt' : `Der Wert muss mindestens ${formatNumber(limit)} sein.`;
    case 'maximum':
      return `Der Wert darf höchstens ${formatNumber(limit)} sein.`;
    case 'minLength':
      return `Mindestens ${formatNumber(limit)} Zeichen erforderlich.`;
    case 'maxLength':
      return `Maximal ${formatNumber(limit)} Zeichen erlaubt.`;
    case 'minItems':
      return limit === 1
        ? 'Mindestens ein Eintrag ist erforderlich.'
        : `Mindestens ${limit} Einträge sind erforderlich.`;
    case 'maxItems':
      return `Maximal ${formatNumber(limit)} Einträge erlaubt.`;
    case 'uniqueItems':
      return 'Ein Eintrag kommt doppelt vor.';
    case 'enum':
      return `Erlaubt sind: ${schema.enum
        ?.filter((option) => option !== null)
        .map(String)
        .join(', ')}.`;
    default:
      return 'Die Angabe ist ungültig.';
  }
}

function typeMessage(schema: JsonSchema, value: unknown): string {
  if (allowsType(schema, 'integer')) return 'Bitte geben Sie eine ganze Zahl an.';
  if (allowsType(schema, 'number')) return explainBadDecimal(typeof value === 'string' ? value : '');
  if (allowsType(schema, 'boolean')) return 'Erlaubt sind nur true und false.';
  if (allowsType(schema, 'array')) return 'Hier wird eine Liste erwartet.';
  if (allowsType(schema, 'object')) return 'Hier wird ein Objekt mit Feldern erwartet.';
  return 'Bitte geben Sie einen Text an.';
}
