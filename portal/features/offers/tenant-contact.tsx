import { Fragment, type ReactNode } from 'react';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { useTenant } from './queries.ts';

/** A tenant's website is free text, and mostly typed without its `https://`. */
function WebsiteLine({ website }: { website: string }): ReactNode {
  const address = website.replace(/^https?:\/\//i, '');
  if (!/^[\p{L}\d-]+\.[\p{L}\d.:-]+([/?#]\S*)?$/u.test(address)) return null;
  return (
    <IconLine icon="link">
      <a href={address === website ? `https://${address}` : website} target="_blank" rel="noreferrer">
        {address}
      </a>
    </IconLine>
  );
}

export function ContactLines({
  name,
  address,
  phone,
  mail,
  website,
}: {
  name?: string;
  address?: string;
  phone?: string;
  mail?: string;
  website?: string;
}): ReactNode {
  return (
    <address className="stack-small">
      {name && <strong>{name}</strong>}
      {address && <IconLine icon="pin">{address}</IconLine>}
      {phone && (
        <IconLine icon="phone">
          <a href={`tel:${phone.replace('(0)', '').replace(/[^\d+]/g, '')}`}>{phone}</a>
        </IconLine>
      )}
      {mail && (
        <IconLine icon="mail">
          <a href={`mailto:${mail}`}>
            {mail.split(/(?=@)/).map((part) => (
              <Fragment key={part}>
                {part}
                <wbr />
              </Fragment>
            ))}
          </a>
        </IconLine>
      )}
      {website && <WebsiteLine website={website} />}
    </address>
  );
}

export function TenantContact({ tenantId }: { tenantId: string }): ReactNode {
  const tenant = useTenant(tenantId);
  if (!tenant) return null;
  return (
    <Section title="Haben Sie Fragen?">
      <ContactLines
        name={tenant.name}
        address={tenant.location}
        phone={tenant.phone}
        mail={tenant.mail}
        website={tenant.website}
      />
    </Section>
  );
}
