import { expect, test } from 'vitest';
import { Html, renderTemplate, TemplateError } from '#backend/templates.ts';

test('values stay text, and only our own markup does not', async () => {
  const data = { name: '<b>Kim</b>', content: new Html('<p>Hallo</p>'), count: 0 };
  expect(await renderTemplate('{{ name }}|{{ name | raw }}|{{ content }}|{{ count }}|{{ missing }}', data)).toBe(
    '&#60;b&#62;Kim&#60;/b&#62;|&#60;b&#62;Kim&#60;/b&#62;|<p>Hallo</p>|0|',
  );
});

test.each(['include', 'render', 'layout'])('%s reads no file', async (tag) => {
  await expect(renderTemplate(`{% ${tag} "package.json" %}`, {})).rejects.toThrow(`tag "${tag}" not found`);
});

test('a template sees no prototypes', async () => {
  expect(await renderTemplate('{{ name.constructor }}{{ tenant.__proto__ }}', { name: 'x', tenant: {} })).toBe('');
});

test('a fault names its line', async () => {
  await expect(renderTemplate('a\n{% if x %}', {})).rejects.toThrow(/Fehler in Zeile 2/);
});

test('work is bounded', async () => {
  const rendering = renderTemplate('{% for i in (1..99999999) %}x{% endfor %}', {});
  await expect(rendering).rejects.toThrow(TemplateError);
  await expect(rendering).rejects.toThrow(/zu aufwendig/);
});
