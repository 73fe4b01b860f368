/** Writes PDF/A-3b, the format for archives, which may carry an invoice's data as an attached file. */

import pdfmake from 'pdfmake';
import type { TDocumentDefinitions } from 'pdfmake/interfaces.js';
import type { EInvoiceFormat } from '#common/domain/e-invoice.ts';
import { tableLayouts } from './bundles.ts';
import { withFallbackFonts } from './fonts.ts';

export interface EInvoice {
  format: EInvoiceFormat;
  xml: Uint8Array;
}

pdfmake.setTableLayouts(tableLayouts);
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy(() => false);

const NAMESPACE = 'urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#';

const PROFILES = {
  zugferd: { DocumentType: 'INVOICE', DocumentFileName: 'factur-x.xml', Version: '1.0', ConformanceLevel: 'EN 16931' },
  xrechnung: {
    DocumentType: 'INVOICE',
    DocumentFileName: 'xrechnung.xml',
    Version: '3.0',
    ConformanceLevel: 'XRECHNUNG',
  },
} satisfies Record<EInvoiceFormat, object>;

const declareProperty = (name: string): string => `
  <rdf:li rdf:parseType="Resource">
    <pdfaProperty:name>${name}</pdfaProperty:name>
    <pdfaProperty:valueType>Text</pdfaProperty:valueType>
    <pdfaProperty:category>external</pdfaProperty:category>
    <pdfaProperty:description>${name} of the attached invoice</pdfaProperty:description>
  </rdf:li>`;

/** The metadata by which a program finds the attachment. PDF/A demands that their schema is declared beside them. */
const describeAttachment = (format: EInvoiceFormat): string => `
  <rdf:Description rdf:about="" xmlns:fx="${NAMESPACE}">
    ${Object.entries(PROFILES[format])
      .map(([name, value]) => `<fx:${name}>${value}</fx:${name}>`)
      .join('')}
  </rdf:Description>
  <rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
    xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
    <pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
      <pdfaSchema:schema>Factur-X PDFA Extension Schema</pdfaSchema:schema>
      <pdfaSchema:namespaceURI>${NAMESPACE}</pdfaSchema:namespaceURI>
      <pdfaSchema:prefix>fx</pdfaSchema:prefix>
      <pdfaSchema:property><rdf:Seq>${Object.keys(PROFILES[format]).map(declareProperty).join('')}</rdf:Seq></pdfaSchema:property>
    </rdf:li></rdf:Bag></pdfaExtension:schemas>
  </rdf:Description>`;

export async function writeArchivalPdf(page: TDocumentDefinitions, eInvoice?: EInvoice): Promise<Buffer> {
  const document = pdfmake.createPdf({ ...withFallbackFonts(page), subset: 'PDF/A-3b', version: '1.7' });
  if (eInvoice) {
    const stream = await document.getStream();
    const attachment = {
      name: PROFILES[eInvoice.format].DocumentFileName,
      description: 'Rechnungsdaten nach EN 16931',
      type: 'text/xml',
      relationship: 'Alternative',
      creationDate: page.info?.creationDate,
      modifiedDate: page.info?.creationDate,
    };
    stream.file(Buffer.from(eInvoice.xml), attachment);
    stream.appendXML(describeAttachment(eInvoice.format));
  }
  return document.getBuffer();
}
