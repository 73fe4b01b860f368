import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { read, utils } from 'xlsx';
import { call, percentile, timed } from './load.ts';
import { childPeakMb } from './memory.ts';

const ROWS = 100_000;

const rowsIn = {
  csv: (content) => parse(content, { delimiter: ';', bom: true }).length,
  excel: (content) => utils.decode_range(Object.values(read(content, { sheetRows: 1 }).Sheets)[0]['!fullref']).e.r + 1,
};

export async function exporting({ url, tenantId, staff, headers, server, probe, record }) {
  const [{ timeBegin }] = (
    await staff('/bookings', { sort: 'timeBegin', offset: ROWS - 1, limit: 1, count: false })
  ).json();
  const total = Number((await staff('/bookings', { timeEnd: timeBegin, limit: 1 })).headers['x-total-count']);
  assert(total > ROWS * 0.99);

  for (const [format, atMost] of [
    ['csv', 5],
    ['excel', 20],
  ]) {
    let peak = 0;
    const watch = setInterval(() => (peak = Math.max(peak, childPeakMb(server.pid()))), 50);
    const download = () => timed(() => call(`${url}/${format}/${tenantId}/bookings?timeEnd=${timeBegin}`, { headers }));
    const {
      result: { ms, result },
      waits,
    } = await probe(download).finally(() => clearInterval(watch));
    assert.equal(rowsIn[format](result.content), total + 1);
    record(`${format} export of 100,000`, ms / 1000, 's', { atMost });
    record(`other requests during the ${format} export`, percentile(waits, 0.95), 'ms', {
      atMost: 100,
      note: `slowest ${Math.max(...waits).toFixed(0)}`,
    });
    if (format === 'excel') record("the workbook's process, peak", peak, 'MB', { atMost: 700 });
  }
}
