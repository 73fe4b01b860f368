import type { ReactNode } from 'react';
import type { DrawnPage } from './draw-pdf.ts';
import './documents.css';

export async function pagesOf(answer: Promise<Response>, dotsPerInch: number): Promise<DrawnPage[]> {
  const [response, { drawPdf }] = await Promise.all([answer, import('./draw-pdf.ts')]);
  return drawPdf(await response.arrayBuffer(), dotsPerInch);
}

export function Pages({ pages }: { pages: DrawnPage[] }): ReactNode {
  return pages.map(({ picture, text }, index) => (
    <div key={index} className="document-page">
      <img src={picture} alt={`Seite ${index + 1} von ${pages.length}`} />
      <p className="visually-hidden">{text}</p>
    </div>
  ));
}
