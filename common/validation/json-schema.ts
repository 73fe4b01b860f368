/** The keywords that tidying and error messages read. `api/schema.ts` explains the `x-` ones. */
export interface JsonSchema {
  type?: string | string[];
  title?: string;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  'x-input'?: 'verbatim' | 'mail' | 'date' | 'time' | 'coordinate';
  'x-words'?: Record<string, unknown>;
  'x-messages'?: Record<string, string>;
}

export const allowsType = ({ type }: JsonSchema, name: string): boolean =>
  Array.isArray(type) ? type.includes(name) : type === name;
