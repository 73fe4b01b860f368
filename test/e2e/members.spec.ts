import { expect, signIn, test } from '#test/support/browser.ts';
import { press, row, toggle } from '#test/support/controls.ts';
import { openOffice } from '#test/support/portal.ts';

test('a stale dialog does not give back a withdrawn role, and a deletion names what depends on it', async ({
  page,
  api,
  owner,
}) => {
  const params = { tenantId: (await openOffice(api)).tenantId };
  const addRole = (name) => api('PUT /api/{tenantId}/roles', { params, body: { name } });
  const [cash, gate] = [await addRole('Kasse'), await addRole('Pforte')];
  const setRoles = (roles) =>
    api('POST /api/tenants/{tenantId}/edit-user-roles', { params, body: { userId: owner.mail, roles } });
  const readRoles = async () => (await api('GET /api/{tenantId}/users', { params })).users[0].roles;
  await setRoles([cash.id]);
  const states = [{ name: 'Prüfung', actions: [{ type: 'email', receiverType: 'role', sendTo: [gate.id] }] }];
  await api('PUT /api/{tenantId}/workflow', { params, body: { name: 'Vergabe', active: true, states } });
  await signIn(page);
  const dialog = page.getByRole('dialog');

  await page.goto(`/admin/benutzer?tenant=${params.tenantId}`);
  await row(page, owner.mail).getByText(owner.mail).dblclick();
  await toggle(dialog, 'Pforte');
  await setRoles([]);
  await press(dialog, 'Speichern');
  await expect(dialog).toContainText('Das Formular zeigt jetzt den neuen Stand');
  await expect(dialog.getByRole('checkbox', { name: 'Kasse' })).not.toBeChecked();
  expect(await readRoles()).toEqual([]);
  await press(dialog, 'Speichern');
  await expect.poll(readRoles).toEqual([gate.id]);

  await page.goto(`/admin/rollen?tenant=${params.tenantId}`);
  await row(page, 'Pforte').click();
  await page.keyboard.press('Delete');
  await expect(dialog.getByRole('listitem')).toHaveText([/1 Mitglied verliert/, /Workflow .* „Prüfung“/]);
  await press(dialog, 'Ja');
  await expect(row(page, 'Pforte')).toBeHidden();
});
