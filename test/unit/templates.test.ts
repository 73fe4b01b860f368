import { expect, test } from 'vitest';
import { Html, renderTemplate, TemplateError } from '#backend/platform/templates.ts';

test('values stay text, and only our own markup does not', async () => {
  const data = { name: '<b>Kim</b>', content: new Html('<p>Hallo</p>'), count: 0 };
  expect(await renderTemplate('{{ name }}|{{ name | raw }}|{{ content }}|{{ count }}|{{ missing }}', data)).toBe(
    '&#60;b&#62;Kim&#60;/b&#62;|&#60;b&#62;Kim&#60;/b&#62;|<p>Hallo</p>|0|',
  );
});

test.each(['include', 'render', 'layout'])('%s reads no file', async (tag) => {
  await expect(renderTemplate(`{% ${tag} "package.json" %}`, {})).rejects.toThrow(`Die Anweisung „${tag}“ gibt es`);
});

test('a template sees no prototypes', async () => {
  expect(await renderTemplate('{{ name.constructor }}{{ tenant.__proto__ }}', { name: 'x', tenant: {} })).toBe('');
});

test.each([
  ['{% if x %}', '{% if x %} hat kein Ende.'],
  ['{{ name', 'Nach {{ name fehlen die schließenden Klammern.'],
  ['{% endif %}', 'Die Anweisung „endif“ gibt es an dieser Stelle nicht.'],
  ['{{ name | gross }}', 'Den Filter „gross“ gibt es nicht.'],
  ['{% if %}{% endif %}', 'In den Klammern fehlt ein Platzhalter oder Wert.'],
  ['{% assign x %}', 'Bitte prüfen Sie dort die Platzhalter und Anweisungen.'],
])('the fault in %s is named in German, with its line', async (source, cause) => {
  await expect(renderTemplate(`a\n${source}`, {})).rejects.toHaveProperty(
    'message',
    `Die Vorlage enthält einen Fehler in Zeile 2: ${cause}`,
  );
});

test('work is bounded', async () => {
  const rendering = renderTemplate('{% for i in (1..99999999) %}x{% endfor %}', {});
  await expect(rendering).rejects.toThrow(TemplateError);
  await expect(rendering).rejects.toThrow(/zu aufwendig/);
});
