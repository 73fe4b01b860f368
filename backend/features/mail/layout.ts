import type { MailBlock, MailContent } from './content.ts';

/** Who a mail is from. */
export interface Letterhead {
  name: string;
  contactLines: string[];
}

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const htmlOfText = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');

const absolute = (url: string, publicUrl: string): string => (url.startsWith('/') ? publicUrl + url : url);

const CELL = 'padding:8px 0;border-top:1px solid #e3e8ec;vertical-align:top;text-align:left';

function htmlOfBlock(block: MailBlock, publicUrl: string): string {
  if ('text' in block) return `<p style="margin:0 0 16px">${htmlOfText(block.text)}</p>`;
  if ('button' in block) {
    const style =
      'display:inline-block;padding:12px 20px;border-radius:6px;background:#0077ad;color:#fff;font-weight:600;text-decoration:none';
    return `<p style="margin:0 0 20px"><a href="${escapeHtml(absolute(block.url, publicUrl))}" style="${style}">${escapeHtml(block.button)}</a></p>`;
  }
  const rows = block.facts.map(
    ([label, value]) =>
      `<tr><th scope="row" style="${CELL};width:36%;padding-right:12px;font-weight:400;color:#55636e">${escapeHtml(label)}</th><td style="${CELL}">${htmlOfText(value)}</td></tr>`,
  );
  return `<table style="width:100%;margin:0 0 20px;border-collapse:collapse;font:inherit">${rows.join('')}</table>`;
}

function textOfBlock(block: MailBlock, publicUrl: string): string {
  if ('text' in block) return block.text;
  if ('button' in block) return `${block.button}: ${absolute(block.url, publicUrl)}`;
  return block.facts.map(([label, value]) => `${label}: ${value.replaceAll('\n', '\n  ')}`).join('\n');
}

/** Mail programs ignore style sheets, so every style is inline. */
export function layOutMail(
  { subject, blocks }: MailContent,
  sender: Letterhead,
  publicUrl: string,
): { html: string; text: string } {
  const signature = [sender.name, ...sender.contactLines].join('\n');
  return {
    text: [...blocks.map((block) => textOfBlock(block, publicUrl)), `-- \n${signature}`].join('\n\n'),
    html: `<!doctype html>
<html lang="de"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escapeHtml(subject)}</title></head>
<body style="margin:0;padding:24px 12px;background:#f2f5f7;color:#1b2730;font:16px/1.5 'Segoe UI',Helvetica,Arial,sans-serif">
<div style="max-width:560px;margin:0 auto;padding:24px;border-top:4px solid #0099db;border-radius:6px;background:#fff">
<h1 style="margin:0 0 20px;font-size:20px;line-height:1.3">${escapeHtml(subject)}</h1>
${blocks.map((block) => htmlOfBlock(block, publicUrl)).join('\n')}
<p style="margin:24px 0 0;font-size:14px;color:#55636e">${htmlOfText(signature)}</p>
</div></body></html>`,
  };
}
