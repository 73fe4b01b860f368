export function listPlatformChanges(scene) {
  const { knex, tenant } = scene;

  async function failedMail(tenantId) {
    const entry = {
      kind: 'mail',
      payload: '{}',
      state: 'failed',
      attempts: 9,
      lastError: '550',
      dueAt: 1,
      timeCreated: 1,
    };
    return { body: { ids: await knex('outbox').insert({ ...entry, tenantId }) } };
  }

  return {
    'POST /api/{tenantId}/files': () => ({ body: { file: new File(['Plan'], 'plan.txt') } }),
    'POST /api/instances/outbox/retry': () => failedMail(null),
    'POST /api/instances/outbox/discard': () => failedMail(null),
    'POST /api/{tenantId}/outbox/retry': () => failedMail(tenant.id),
    'POST /api/{tenantId}/outbox/discard': () => failedMail(tenant.id),
  };
}
