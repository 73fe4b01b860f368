import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readCalendar } from '#backend/office/imports/formats/calendar.ts';
import { localDateOf, localTimeOf } from '#common/domain/time.ts';
import { calendar, event } from '#test/support/calendar-files.ts';

const read = (...parts) => readCalendar(Buffer.from(calendar(...parts)));

const formatClock = (text) => `${localDateOf(Date.parse(text)).slice(5)} ${localTimeOf(Date.parse(text))}`;
const listStarts = ({ rows }) => rows.slice(1).map(([, from]) => formatClock(from));
const listPeriods = ({ rows }) => rows.slice(1).map(([, from, until]) => `${formatClock(from)} ${formatClock(until)}`);

const at = (name, time) => `${name};TZID=Europe/Berlin:2027${time}00`;
const MONDAY = ['UID:1', at('DTSTART', '0322T1800'), at('DTEND', '0322T1930')];
const THREE_MONDAYS = [...MONDAY, 'RRULE:FREQ=WEEKLY;COUNT=3'];
const move = (id, day, ...lines) =>
  event('UID:1', id, at('DTSTART', `${day}T1000`), at('DTEND', `${day}T1100`), ...lines);

const defineZone = (name, [winter, summer], isYearly) =>
  [
    `BEGIN:VTIMEZONE\nTZID:${name}`,
    `BEGIN:STANDARD\nDTSTART:${isYearly ? '16011028' : '20251026'}T030000\nTZOFFSETFROM:${summer}\nTZOFFSETTO:${winter}`,
    isYearly && 'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10',
    'END:STANDARD',
    `BEGIN:DAYLIGHT\nDTSTART:${isYearly ? '16010325' : '20260329'}T020000\nTZOFFSETFROM:${winter}\nTZOFFSETTO:${summer}`,
    isYearly && 'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3',
    'END:DAYLIGHT\nEND:VTIMEZONE',
  ]
    .filter(Boolean)
    .join('\n');

const OURS = ['+0100', '+0200'];

test.each([
  ['', '', '18:00'],
  [';TZID=Europe/Berlin', '', '18:00'],
  [';TZID=Europe/Berlin', defineZone('Europe/Berlin', OURS, false), '18:00'],
  [';TZID=/example.org/2005/Europe/Berlin', '', '18:00'],
  [';TZID=W. Europe Standard Time', '', '18:00'],
  [';TZID=Mitteleuropäische Zeit', '', '18:00'],
  [';TZID=Westeuropäische Normalzeit', '', '18:00'],
  [';TZID="(UTC+01:00) Amsterdam, Berlin, Bern, Rom, Stockholm, Wien"', '', '18:00'],
  [';TZID="(UTC+01:00) Brüssel, Kopenhagen, Madrid, Paris"', '', '18:00'],
  [';TZID=Rathaus', defineZone('Rathaus', OURS, true), '18:00'],
  [';TZID=Rathaus', defineZone('Rathaus', OURS, false), '18:00'],
  [';TZID=Partnerstadt', defineZone('Partnerstadt', ['+0200', '+0300'], true), '17:00'],
  [';TZID=GMT Standard Time', '', '19:00'],
  [';TZID=Westeuropäische Zeit', '', '19:00'],
])('a repeat keeps its wall clock across the clock change with the zone "%s" (%#)', (zone, definition, time) => {
  const entry = event(`DTSTART${zone}:20270322T180000`, 'DURATION:PT1H', 'RRULE:FREQ=WEEKLY;COUNT=2');
  expect(listStarts(read(definition, entry))).toEqual([`03-22 ${time}`, `03-29 ${time}`]);
});

test.each([
  ['in its zone', at('EXDATE', '0329T1800')],
  ['in UTC', 'EXDATE:20270329T160000Z'],
  ['with no zone', 'EXDATE:20270329T180000'],
  ['as a day', 'EXDATE;VALUE=DATE:20270329'],
  ['as a bare day', 'EXDATE:20270329'],
  ['as its midnight', 'EXDATE:20270328T220000Z'],
  ['after one that is no date of the series', `${at('EXDATE', '0323T1800')},20270329T180000`],
  ['as a rule', 'EXRULE:FREQ=MONTHLY;BYMONTHDAY=29;COUNT=1'],
])('an exception counts %s', (_, line) => {
  expect(listStarts(read(event(...THREE_MONDAYS, line)))).toEqual(['03-22 18:00', '04-05 18:00']);
});

test.each([
  ['FREQ=WEEKLY;UNTIL=20270329T160000Z', ['03-22', '03-29']],
  ['FREQ=WEEKLY;UNTIL=20270329T155959Z', ['03-22']],
  ['FREQ=WEEKLY;UNTIL=20270329', ['03-22', '03-29']],
  ['FREQ=WEEKLY;UNTIL=20270329T180000;COUNT=-1', ['03-22', '03-29']],
  ['FREQ=WEEKLY;BYDAY=WE;COUNT=3', ['03-22', '03-24', '03-31']],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,SU;WKST=SU;COUNT=3', ['03-22', '04-04', '04-05']],
  ['FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3', ['03-22', '03-31', '04-30']],
])('the rule %s', (rule, days) => {
  expect(listStarts(read(event(...MONDAY, `RRULE:${rule}`)))).toEqual(days.map((day) => `${day} 18:00`));
});

test('extra dates and periods come with the start, each once', () => {
  const periods = 'RDATE;VALUE=PERIOD:20270322T170000Z/20270322T183000Z,20270402T080000Z/PT3H';
  expect(listPeriods(read(event(...MONDAY, periods, at('RDATE', '0324T0900'), 'RDATE;VALUE=DATE:20270401')))).toEqual([
    '03-22 18:00 03-22 19:30',
    '03-24 09:00 03-24 10:30',
    '04-01 18:00 04-01 19:30',
    '04-02 10:00 04-02 13:00',
  ]);
});

describe('whole days', () => {
  const DAILY = ['UID:1', 'DTSTART;VALUE=DATE:20270327', 'DTEND;VALUE=DATE:20270328'];

  test.each(['20270329T220000Z', '20270330', '20270330T000000Z', '20270330T235959Z'])('until %s', (until) => {
    const exception = 'EXDATE;TZID=W. Europe Standard Time:20270329T000000';
    expect(listPeriods(read(event(...DAILY, `RRULE:FREQ=DAILY;UNTIL=${until}`, exception)))).toEqual([
      '03-27 00:00 03-28 00:00',
      '03-28 00:00 03-29 00:00',
      '03-30 00:00 03-31 00:00',
    ]);
  });

  test('Exchange names a moved day by its midnight', () => {
    const moved = event('UID:1', 'RECURRENCE-ID:20270327T230000Z', 'DTSTART:20270402');
    expect(listPeriods(read(event(...DAILY, 'RRULE:FREQ=DAILY;COUNT=2'), moved))).toEqual([
      '03-27 00:00 03-28 00:00',
      '04-02 00:00 04-03 00:00',
    ]);
  });
});

describe('changes', () => {
  const SECOND = at('RECURRENCE-ID', '0329T1800');

  test('a moved date stays in its series, and keeps the title and place that it does not name', () => {
    const sheet = read(move(SECOND, '0330'), event(...THREE_MONDAYS, 'SUMMARY:Chor\\, gemischt', 'LOCATION:Saal'));
    expect(listStarts(sheet)).toEqual(['03-22 18:00', '03-30 10:00', '04-05 18:00']);
    expect(sheet.rows[2]).toEqual(['Saal', expect.any(String), expect.any(String), 'Chor, gemischt', '']);
    const repeat = { key: sheet.repeats.get(1).key, repeatEvery: 1, weekdays: [1] };
    expect([...sheet.repeats]).toEqual([1, 2, 3].map((row) => [row, repeat]));
  });

  test('the newest version counts wherever it stands, and the others are named', () => {
    const sheet = read(
      event(...THREE_MONDAYS, 'SEQUENCE:1', 'DTSTAMP:20270102T000000Z'),
      event(...MONDAY, 'RRULE:FREQ=DAILY;COUNT=9', 'SEQUENCE:1', 'DTSTAMP:20270101T000000Z'),
      event(...MONDAY, 'SEQUENCE:0'),
      move(SECOND, '0331', 'SEQUENCE:3'),
      move('RECURRENCE-ID:20270329T160000Z', '0330', 'SEQUENCE:2'),
      move(at('RECURRENCE-ID', '0412T1800'), '0413', 'SEQUENCE:0'),
    );
    expect(listStarts(sheet)).toEqual(['03-22 18:00', '03-31 10:00', '04-05 18:00']);
    expect(sheet.leftOut).toHaveLength(4);
  });

  test('entries with one UID of which none is newer are all taken, with a warning', () => {
    const sheet = read(event(...MONDAY), event('UID:1', at('DTSTART', '0323T1800'), 'DURATION:PT1H'));
    expect([listStarts(sheet), sheet.warnings.size]).toEqual([['03-22 18:00', '03-23 18:00'], 2]);
  });

  test('a change for all following dates moves them', () => {
    const moved = move(SECOND.replace(';', ';RANGE=THISANDFUTURE;'), '0330');
    expect(listPeriods(read(event(...THREE_MONDAYS), moved)).slice(1)).toEqual([
      '03-30 10:00 03-30 11:00',
      '04-06 10:00 04-06 11:00',
    ]);
  });

  test('what is cancelled, no date, or beyond an open end is named as left out', () => {
    const sheet = read(
      'BEGIN:VTODO\nSUMMARY:Netz flicken\nEND:VTODO',
      event(...MONDAY, 'RRULE:FREQ=WEEKLY', 'SUMMARY:Chor'),
      move(SECOND, '0329', 'STATUS:CANCELLED'),
      event('UID:2', 'DTSTART:20270323', 'SUMMARY:Basar', 'STATUS:CANCELLED'),
    );
    expect(listStarts(sheet).slice(0, 2)).toEqual(['03-22 18:00', '04-05 18:00']);
    expect(sheet.leftOut.map(({ place, reason }) => `${place}: ${reason}`)).toEqual([
      'Eintrag „Netz flicken“: Eine Aufgabe ist kein Termin.',
      '„Chor“ am 29.03.2027: Der Termin ist abgesagt.',
      expect.stringMatching(/^Eintrag „Chor“ vom 22.03.2027: Die Serie hat kein Ende/),
      'Eintrag „Basar“ vom 23.03.2027: Der Eintrag ist abgesagt.',
    ]);
  });
});

test.each([
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH', { repeatEvery: 2, weekdays: [1, 4] }],
  ['FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR', { repeatEvery: 1, weekdays: [1, 2, 3, 4, 5] }],
  ['FREQ=MONTHLY', undefined],
])('%s is the weekly repeat %j', (rule, pattern) => {
  const { repeats } = read(event(...MONDAY, `RRULE:${rule};COUNT=3`));
  expect(repeats.get(1)).toEqual(pattern && { key: expect.any(String), ...pattern });
});

test.each([
  [['DTSTART;TZID=Irgendwo:20270301T180000'], 'Die Zeitzone „Irgendwo“ ist unbekannt'],
  [['DTSTART:20270230T180000'], '„20270230T180000“ ist kein gültiges Datum.'],
  [['DTSTART:20270301', 'RRULE:FREQ=WEEKLY;UNTL=20270401'], 'Die Wiederholung'],
  [['DTSTART:20270301', 'RRULE:FREQ=OFT'], 'Die Wiederholung'],
  [['DTSTART:20270301T180000'], 'keine Dauer'],
  [['SUMMARY:Chor'], 'keinen Beginn'],
])('the entry %j is one bad row beside the good ones', (lines, reason) => {
  const { rows, errors } = read(event(...lines), event(...MONDAY));
  expect([rows.length, [...errors.values()]]).toEqual([3, [[expect.stringContaining(reason)]]]);
});

test.each([
  [calendar(event(...MONDAY)).slice(0, -30), /beschädigt/],
  [calendar(), /^Der Kalender enthält keine Termine.$/],
  [calendar(event(...MONDAY, 'RRULE:FREQ=MINUTELY')), /mehr als 50.000 Zeilen/],
])('a file is refused with its reason (%#)', (text, reason) => {
  expect(() => readCalendar(Buffer.from(text))).toThrow(reason);
});

test('a line may be folded inside an umlaut, and the file be in another encoding', () => {
  const text = calendar(event(...MONDAY, 'SUMMARY:Chor Süd', 'LOCATION:Saal'));
  const bytes = Buffer.from(text);
  const middle = bytes.indexOf('ü') + 1;
  const folded = Buffer.concat([bytes.subarray(0, middle), Buffer.from('\r\n '), bytes.subarray(middle)]);
  for (const content of [folded, iconv.encode(text, 'windows-1252'), iconv.encode(text, 'utf-16')])
    expect(readCalendar(content).rows[1][3]).toBe('Chor Süd');
});
