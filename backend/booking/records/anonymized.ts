export const NOBODY = { name: 'Anonymisiert', company: '', mail: '', phone: '', street: '', zipCode: '', location: '' };

export const isAnonymized = ({ name, mail }: { name: string; mail: string }): boolean => name === NOBODY.name && !mail;
