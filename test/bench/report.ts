import { cpus, totalmem } from 'node:os';

const round = (value) => Number(value.toPrecision(3)).toLocaleString('en');

function targetOf({ unit, atLeast, atMost, ofFloor, growth }) {
  const parts = [
    atLeast && `≥ ${round(atLeast)} ${unit}`,
    atMost && `≤ ${atMost} ${unit}`,
    ofFloor && `≥ ${ofFloor[1] * 100} % of the floor`,
    growth && `${growth}× at most`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** Which of its targets a figure misses. `all` holds the figures of every size. */
function missesOf({ name, size, value, unit, atLeast = 0, atMost = Infinity, ofFloor, growth }, all) {
  const floor = all.find((other) => other.size === size && other.name === ofFloor?.[0]);
  const tenth = all.find((other) => other.size === size / 10 && other.name === name);
  const slowdown = tenth && (unit === '/s' ? tenth.value / value : value / tenth.value);
  return [
    (value < atLeast || value > atMost) && 'target',
    floor && value < floor.value * ofFloor[1] && `floor (${Math.round((value / floor.value) * 100)} %)`,
    growth && slowdown > growth && `growth (${round(slowdown)}×)`,
  ].filter(Boolean);
}

export function lineOf({ name, value, unit, note }) {
  return `  ${name}: ${round(value)} ${unit}${note ? ` (${note})` : ''}`;
}

/** A Markdown table. The verdict is on the largest size. */
export function tableOf(figures) {
  const sizes = [...new Set(figures.map(({ size }) => size))];
  const rows = [...new Set(figures.map(({ name }) => name))].map((name) => {
    const ofName = figures.filter((figure) => figure.name === name);
    const last = ofName.at(-1);
    const misses = missesOf(last, figures);
    const values = sizes
      .map((size) => ofName.find((figure) => figure.size === size))
      .map((figure) => (figure ? `${round(figure.value)} ${figure.unit}` : ''));
    return [
      name,
      ...values,
      targetOf(last),
      targetOf(last) && (misses.length > 0 ? `missed: ${misses.join(', ')}` : 'met'),
    ];
  });
  const header = ['Work', ...sizes.map(round), 'Target', ''];
  const machine = `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
  return [...[header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`), '', machine].join(
    '\n',
  );
}

/** One bar per figure of the largest size: the share of its limit that it uses. */
export function chartOf(figures) {
  const size = Math.max(...figures.map((figure) => figure.size));
  const bars = figures.filter((figure) => figure.size === size && (figure.atMost || figure.atLeast));
  const [left, unitWidth, height] = [330, 180, bars.length * 22 + 40];
  const rows = bars.map(({ name, value, unit, atMost, atLeast }, index) => {
    const share = atMost ? value / atMost : atLeast / value;
    const [y, width] = [30 + index * 22, Math.max(1, Math.min(share, 2) * unitWidth)];
    return `<text x="${left - 8}" y="${y + 12}" text-anchor="end">${name}</text><rect x="${left}" y="${y}" width="${width.toFixed(0)}" height="15" fill="${share > 1 ? '#c0392b' : '#0077ad'}"/><text x="${left + 2 * unitWidth + 8}" y="${y + 12}">${round(value)} ${unit}</text>`;
  });
  const limit = left + unitWidth;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="780" height="${height}" font-family="sans-serif" font-size="12" fill="#1b2530">
<rect width="100%" height="100%" fill="#fff"/>
${rows.join('\n')}
<path d="M${limit} 24V${height - 8}" stroke="#1b2530" stroke-dasharray="3"/><text x="${limit}" y="16" text-anchor="middle">target at ${round(size)} bookings; shorter is better</text>
</svg>\n`;
}
