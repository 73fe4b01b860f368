import { describe, expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, buildUser, knex, smtp } = await startTestServer({}, { mailsOnDemand: true });

const status = (...bookingStatus) => [{ type: 'bookingStatus', bookingStatus }];
const mailTo = (receiverType, ...sendTo) => [{ type: 'email', receiverType, sendTo }];
const STATES = [
  { id: 'new', name: 'Neu' },
  { id: 'check', name: 'In Prüfung' },
  { id: 'yes', name: 'Zugesagt', actions: status('commit') },
  { id: 'paid', name: 'Bezahlt', actions: status('paid') },
  { id: 'no', name: 'Abgesagt', actions: status('reject') },
];

async function buildBoard(fields = {}) {
  const office = await buildTenant();
  const { params } = office;
  const save = (body, as = owner) =>
    as('PUT /api/{tenantId}/workflow', {
      params,
      body: { name: 'Anfragen', active: true, defaultState: 'new', states: STATES, ...body },
    });
  await save(fields);
  const priceCategories = [{ priceEur: 10, interval: { start: null, end: null } }];
  return {
    ...office,
    save,
    hall: await office.buildBookable({ amount: 0, allowRecurringBooking: true, priceCategories }),
    read: (id) => owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } }),
    column: async (id, query, as = owner) =>
      (await as('GET /api/{tenantId}/workflow/columns/{id}', { params: { ...params, id }, query })).map(
        (card) => card.id,
      ),
    move: (taskId, destination, more = {}, as = owner) =>
      as('PUT /api/{tenantId}/workflow/task', { params, body: { taskId, operation: 'move', destination, ...more } }),
  };
}

describe('the settings', () => {
  test('start empty and inactive, and what is read can be saved again', async () => {
    const { params, buildMember } = await buildTenant();
    const empty = await owner('GET /api/{tenantId}/workflow', { params });
    expect(empty).toMatchObject({ id: null, active: false, states: [], archive: [] });

    const { mail, roleId } = await buildMember();
    const states = [{ name: 'Neu', actions: [...mailTo('user', mail), ...mailTo('role', roleId)] }];
    const created = await owner('POST /api/{tenantId}/workflow', { params, body: { ...empty, states } });
    expect(created.states).toMatchObject([{ id: expect.any(String), ...states[0] }]);
    expect(await owner('PUT /api/{tenantId}/workflow', { params, body: created })).toEqual({ ...created, version: 2 });
    expect(await owner('GET /api/{tenantId}/workflow/states', { params })).toEqual(created.states);
    const stale = owner('PUT /api/{tenantId}/workflow', { params, body: created });
    expect(await refusal(stale)).toMatchObject({ code: 'entity.stale' });
  });

  test('keep what a save leaves out', async () => {
    const { params } = await buildBoard();
    const save = (body) => owner('PUT /api/{tenantId}/workflow', { params, body });
    const stored = await owner('GET /api/{tenantId}/workflow', { params });
    expect(await save({ active: false })).toEqual({ ...stored, active: false, version: 2 });
    expect(await save({ states: STATES.slice(1) })).toMatchObject({ name: 'Anfragen', defaultState: null });
  });

  test('name the field that is wrong', async () => {
    const { save } = await buildBoard();
    const stranger = await buildUser();
    const foreign = await (await buildTenant()).buildMember();
    const withActions = (actions) => ({ states: [{ id: 'new', name: 'Neu', actions }] });
    for (const [body, field] of [
      [{ states: [], defaultState: null }, 'active'],
      [{ defaultState: 'gone' }, 'defaultState'],
      [{ states: [STATES[0], STATES[0]] }, 'states.1.id'],
      [{ states: [STATES[0], { id: 'archive', name: 'Archiv' }] }, 'states.1.id'],
      [withActions(status()), 'states.0.actions.0.bookingStatus'],
      [withActions(status('commit', 'reject')), 'states.0.actions.0.bookingStatus'],
      [withActions(mailTo('user')), 'states.0.actions.0.sendTo'],
      [withActions(mailTo('user', stranger.mail)), 'states.0.actions.0.sendTo'],
      [withActions(mailTo('role', foreign.roleId)), 'states.0.actions.0.sendTo'],
    ]) {
      expect(Object.keys((await refusal(save(body))).errors)).toEqual([field]);
    }
  });

  test('are saved by owners only', async () => {
    const { save, buildMember } = await buildBoard();
    const { api } = await buildMember({ manageBookings: ['updateAny'] });
    expect(await refusal(save({}, api))).toMatchObject({ status: 403 });
    expect(await refusal(save({}, visitor))).toMatchObject({ status: 401 });
  });

  test('send the cards of a deleted state to the backlog', async () => {
    const { save, checkOut, hall, params } = await buildBoard();
    const { id } = await checkOut(hall);
    await save({ states: STATES.slice(1), defaultState: 'check' });
    expect(await owner('GET /api/{tenantId}/workflow/backlog', { params })).toMatchObject([{ id, booking: { id } }]);
  });
});

describe('a new booking', () => {
  test('enters the default state, which the booker does not see', async () => {
    const { checkOut, hall, read, params } = await buildBoard();
    const own = await checkOut(hall);
    expect(own).not.toHaveProperty('workflowStatus');
    expect((await read(own.id)).workflowStatus).toEqual({ id: 'new', name: 'Neu', added: own.timeCreated });
    const { states } = await owner('GET /api/{tenantId}/workflow', { params });
    expect(states[0].tasks).toEqual([{ id: own.id, added: own.timeCreated }]);
  });

  test("runs that state's actions, and the booker gets one mail", async () => {
    const { checkOut, hall } = await buildBoard({ defaultState: 'yes' });
    const { state, mail } = await checkOut(hall);
    expect(state).toBe('confirmed');
    const { subject } = await smtp.waitFor(({ recipients }) => recipients.includes(mail));
    expect(subject).toContain('ist bestätigt');
  });

  test('stays in the backlog while the workflow is inactive, and cannot be moved', async () => {
    const { book, hall, move } = await buildBoard({ active: false });
    const booking = await book(hall);
    expect(booking.workflowStatus).toBeNull();
    expect(await refusal(move(booking.id, 'check'))).toMatchObject({ code: 'workflow.inactive' });
  });
});

describe('moving a card', () => {
  test('puts it at its index, or under a given card', async () => {
    const { book, hall, move, column } = await buildBoard();
    const [a, b, c] = [(await book(hall)).id, (await book(hall)).id, (await book(hall)).id];
    expect(await column('new')).toEqual([c, b, a]);
    await move(c, 'new', { newIndex: 1 });
    expect(await column('new')).toEqual([b, c, a]);
    await move(a, 'new', { newIndex: 0 });
    await move(b, 'new', { newIndex: 99 });
    expect(await column('new')).toEqual([a, c, b]);
    await move(c, 'check');
    const { states } = await move(a, 'check', { afterTaskId: c });
    expect(states.slice(0, 2).map(({ tasks }) => tasks.map(({ id }) => id))).toEqual([[b], [c, a]]);
  });

  test('finds room between cards of the same rank', async () => {
    const { book, hall, move, column, id: tenantId } = await buildBoard();
    const [a, b, c] = [(await book(hall)).id, (await book(hall)).id, (await book(hall)).id];
    await knex('bookings').where({ tenantId }).update({ workflowRank: 0 });
    await move(a, 'new', { newIndex: 1 });
    expect(await column('new')).toEqual([c, a, b]);
  });

  test('to the backlog and the archive, with a history entry', async () => {
    const { book, hall, move, column, params } = await buildBoard();
    const { id } = await book(hall);
    await move(id, 'backlog');
    expect([await column('new'), await column('backlog')]).toEqual([[], [id]]);
    const { archive } = await owner('PUT /api/{tenantId}/workflow/archive', { params, body: { taskId: id } });
    expect(archive).toMatchObject([{ id }]);
    const history = await owner('GET /api/{tenantId}/bookings/{id}/history', { params: { ...params, id } });
    expect(history.at(-1).note).toBe('Workflow: Archiv');
  });

  test('releases, records the payment and cancels', async () => {
    const { book, hall, move, read } = await buildBoard();
    const { id } = await book(hall);
    await move(id, 'yes');
    await move(id, 'paid');
    expect(await read(id)).toMatchObject({ state: 'confirmed', isPayed: true });
    await move(id, 'yes');
    await move(id, 'no');
    expect(await read(id)).toMatchObject({ state: 'cancelled', workflowStatus: { name: 'Abgesagt' } });
  });

  test('is refused when an action cannot run', async () => {
    const { book, buildBookable, hall, move, read } = await buildBoard();
    const room = await buildBookable();
    const { id } = await book(room);
    await move(id, 'no');
    await book(room);
    expect(await refusal(move(id, 'yes'))).toMatchObject({ code: 'booking.conflict' });
    expect(await read(id)).toMatchObject({ state: 'declined', workflowStateId: 'no' });

    const priced = await book(hall, { isRejected: true });
    expect(await refusal(move(priced.id, 'paid'))).toMatchObject({ code: 'workflow.actionFailed' });
  });

  test('mails users and the holders of roles once each, and is refused when nobody is left', async () => {
    const board = await buildBoard();
    const { book, hall, move, save } = board;
    const [anna, ben] = [await board.buildMember(), await board.buildMember()];
    const actions = [...mailTo('user', anna.mail), ...mailTo('role', anna.roleId, ben.roleId)];
    await save({ states: [STATES[0], { id: 'check', name: 'In Prüfung', actions }] });
    const { id } = await book(hall);
    await move(id, 'check');
    await move(id, 'check', { newIndex: 0 });
    const { subject } = await smtp.waitFor(({ recipients }) => recipients.includes(ben.mail));
    expect(subject).toBe(`In Prüfung: Buchung ${id}`);
    expect(await knex('outbox').where('payload', 'like', `%In Prüfung: Buchung ${id}%`)).toHaveLength(2);

    await knex('members').whereIn('userPk', [anna.pk, ben.pk]).delete();
    expect(await refusal(move((await book(hall)).id, 'check'))).toMatchObject({ code: 'workflow.actionFailed' });
  });

  test('can take its whole series along', async () => {
    const { book, hall, move, column, read } = await buildBoard();
    const { id, series } = await book(hall, { recurringBooking: { repeatUnit: 'week', repeatUntil: day(14) } });
    const ids = series.dates.map(({ bookingId }) => bookingId);
    await move(id, 'yes', { withSeries: true });
    expect([await column('yes'), (await read(ids[2])).state]).toEqual([ids, 'confirmed']);
  });

  test('leaves a rejected date of its series behind where the state would release it or mark it as paid', async () => {
    const { params, book, hall, move, column, read } = await buildBoard();
    const { id, series } = await book(hall, { recurringBooking: { repeatUnit: 'week', repeatUntil: day(14) } });
    const [, declined, last] = series.dates.map(({ bookingId }) => bookingId);
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: declined }, body: {} });
    await move(id, 'check', { withSeries: true });
    await move(id, 'yes', { withSeries: true });
    expect([await column('check'), await column('yes')]).toEqual([[declined], [id, last]]);
    expect((await read(declined)).state).toBe('declined');
  });

  test('needs the right to update that booking, and a card and a state of this tenant', async () => {
    const board = await buildBoard();
    const { book, hall, move, column } = board;
    const clerk = await board.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    const [own, other] = [await book(hall, { assignedUserId: clerk.mail }), await book(hall)];
    expect(await column('new', {}, clerk.api)).toEqual([own.id]);
    expect(await refusal(move(other.id, 'check', {}, clerk.api))).toMatchObject({ status: 403 });
    const { states } = await move(own.id, 'check', {}, clerk.api);
    expect(states[0].tasks).toEqual([]);
    expect(await refusal(move(own.id, 'nowhere'))).toMatchObject({ status: 404 });
    expect(await refusal((await buildBoard()).move(own.id, 'check'))).toMatchObject({ status: 404 });
  });
});

test('the edit form sets the state and runs its actions, but not for a clerk who may only create', async () => {
  const { book, hall, buildMember } = await buildBoard();
  const { id } = await book(hall);
  expect(await book(hall, { id, workflowStateId: 'yes' })).toMatchObject({ state: 'confirmed' });
  expect(await book(hall, { id, workflowStateId: 'archive' })).toMatchObject({ workflowStatus: { name: 'Archiv' } });
  const { api } = await buildMember({ manageBookings: ['create'] });
  expect(await refusal(book(hall, { workflowStateId: 'yes' }, { as: api }))).toMatchObject({ status: 403 });
});

test('a long column is cut with a mark in the workflow, and is paged and filtered on its own route', async () => {
  const { book, hall, column, params } = await buildBoard();
  await book(hall, { recurringBooking: { repeatUnit: 'day', repeatUntil: day(104) } });
  const [{ tasks, hasMoreTasks }] = await owner('GET /api/{tenantId}/workflow/states', { params });
  expect([tasks.length, hasMoreTasks]).toEqual([100, true]);

  const page = await owner.page('GET /api/{tenantId}/workflow/columns/{id}', {
    params: { ...params, id: 'new' },
    query: { limit: 100 },
  });
  expect([page.total, page.items.map(({ id }) => id)]).toEqual([105, tasks.map(({ id }) => id)]);
  expect(await column('new', { after: page.next })).toHaveLength(5);
  expect(await column('new', period('00:00', '24:00', 3, 4))).toHaveLength(2);
});

test("a column takes the list's filters", async () => {
  const { hall, book, buildBookable, column } = await buildBoard();
  const { id } = await book(hall);
  await book(await buildBookable());
  expect(await column('new', { bookable: [hall.id] })).toEqual([id]);
});

test('a mail action leaves out a suspended receiver, and names the booker only to those who may read the booking', async () => {
  const { book, hall, save, buildMember } = await buildBoard();
  const [reader, porter, suspended] = [
    await buildMember({ manageBookings: ['readAny'] }),
    await buildMember(),
    await buildMember(),
  ];
  await save({
    states: [{ id: 'new', name: 'Neu', actions: mailTo('user', reader.mail, porter.mail, suspended.mail) }],
  });
  await owner('PUT /api/users', { body: { id: suspended.mail, isSuspended: true } });
  const { id } = await book(hall, { name: 'Rita Ruhig', mail: '' });
  const payloads = await knex('outbox').where('payload', 'like', `%${id}%`).pluck('payload');
  expect(Object.fromEntries(payloads.map((text) => [JSON.parse(text).to, text.includes('Rita')]))).toEqual({
    [reader.mail]: true,
    [porter.mail]: false,
  });
});
