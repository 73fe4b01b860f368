import { day } from '../api.ts';
import { csv, word } from './scene.ts';

export function listOffersChanges(scene) {
  const { tenant, records } = scene;
  const { of, event } = scene;

  return {
    'PUT /api/{tenantId}/bookables': () => ({ body: { type: 'room', title: word() } }),
    'DELETE /api/{tenantId}/bookables/{id}': async () => of(await tenant.buildBookable({ title: word() })),
    'PUT /api/{tenantId}/events': () => ({ body: { information: records.events.information } }),
    'POST /api/{tenantId}/events/{id}/call-off': async () => of(await event()),
    'POST /api/{tenantId}/events/{id}/postpone': async () => ({
      ...of(await event()),
      body: { information: { startDate: day(3), startTime: '19:00' } },
    }),
    'DELETE /api/{tenantId}/events/{id}': async () => of(await event()),
    'PUT /api/{tenantId}/fee-groups': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/fee-groups/{id}': () => of(records['fee-groups']),
    'PUT /api/{tenantId}/fee-schedules': () => ({ body: { ...records['fee-schedules'], id: null, name: word() } }),
    'DELETE /api/{tenantId}/fee-schedules/{id}': () => of(records['fee-schedules']),
    'POST /api/{tenantId}/holidays/reading': () => {
      const entry = ['UID:1', 'SUMMARY:Ferien', `DTSTART;VALUE=DATE:${day().replaceAll('-', '')}`];
      return { body: csv('BEGIN:VCALENDAR', 'BEGIN:VEVENT', ...entry, 'END:VEVENT', 'END:VCALENDAR') };
    },
    'PUT /api/{tenantId}/questions': () => ({ body: { questions: [{ id: 'nachweis', label: word(), type: 'file' }] } }),
  };
}
