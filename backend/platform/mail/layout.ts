import { DEFAULT_MAIL_TEMPLATE, type mailTemplateVariables } from '#common/domain/mail-template.ts';
import { escapeHtml, Html, renderTemplate } from '../templates.ts';
import type { MailBlock, MailContent } from './content.ts';
import type { Sender } from './sender.ts';

const htmlOfText = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');

const absolute = (url: string, publicUrl: string): string => (url.startsWith('/') ? publicUrl + url : url);

const CELL = 'padding:8px 0;border-top:1px solid #e3e8ec;vertical-align:top;text-align:left';

function htmlOfBlock(block: MailBlock, publicUrl: string): string {
  if ('text' in block) return `<p style="margin:0 0 16px">${htmlOfText(block.text)}</p>`;
  if ('button' in block) {
    const style = block.isSecondary
      ? 'color:#0077ad'
      : 'display:inline-block;padding:12px 20px;border-radius:6px;background:#0077ad;color:#fff;font-weight:600;text-decoration:none';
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

type Letterhead = Pick<Sender, 'name' | 'contactLines'>;

const signatureOf = ({ name, contactLines }: Letterhead): string => [name, ...contactLines].join('\n');

export const templateDataOf = (
  { subject, blocks }: MailContent,
  sender: Letterhead,
  publicUrl: string,
): Record<keyof typeof mailTemplateVariables, string | Html> => ({
  title: subject,
  content: new Html(blocks.map((block) => htmlOfBlock(block, publicUrl)).join('\n')),
  senderName: sender.name,
  signature: new Html(htmlOfText(signatureOf(sender))),
  portalUrl: publicUrl,
});

export async function layOutMail(
  content: MailContent,
  sender: Sender,
  publicUrl: string,
): Promise<{ html: string; text: string }> {
  const data = templateDataOf(content, sender, publicUrl);
  return {
    text: [...content.blocks.map((block) => textOfBlock(block, publicUrl)), `-- \n${signatureOf(sender)}`].join('\n\n'),
    // A template is tried when it is saved. One that still fails on some mail must not hold that mail back.
    html: await renderTemplate(sender.template || DEFAULT_MAIL_TEMPLATE, data).catch(() =>
      renderTemplate(DEFAULT_MAIL_TEMPLATE, data),
    ),
  };
}
