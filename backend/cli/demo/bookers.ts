import type { Contact } from '#common/api/booking/bookings.ts';
import { fold } from '#common/domain/words.ts';

const STREETS = ['Lindenallee', 'Beispielweg', 'Am Musterbach', 'Schulstraße', 'Gartenstraße'];

export function booker(name: string, company = ''): Contact {
  return {
    name,
    company,
    mail: `${fold(name).replaceAll(' ', '.')}@post.example`,
    phone: `01234 555${1000 + name.length * 137}`,
    street: `${STREETS[name.length % STREETS.length]} ${name.length}`,
    zipCode: '01234',
    location: 'Musterstadt',
    comment: '',
  };
}

export const sportClubs = [
  booker('Tom Turner', 'TSV Musterstadt 1899'),
  booker('Sabine Müller', 'Volleyballfreunde Musterstadt'),
  booker('Mehmet Yılmaz', 'FC Beispielhausen'),
  booker('Agnieszka Król', 'Tanzkreis Blau-Gold'),
  booker('Jonas Federer', 'Badminton-Club Schmetterling'),
  booker('Ute Sonntag', 'Seniorensport Aktiv'),
];

export const societies = [
  booker('Clara Sänger', 'Liederkranz Musterstadt'),
  booker('Paul Bauer', 'Schachfreunde Springer'),
  booker('Nora Wiese', 'Volkshochschule Musterkreis'),
  booker('Ben Imker', 'Naturfreunde Musterbach'),
];

export const citizens = [
  'Max Mustermann',
  'Marie Schäfer',
  'Lukas Beispiel',
  'Aylin Demir',
  'Hannah Groß',
  'Piotr Nowak',
  'Greta Köhler',
  'Emil Winter',
].map((name) => booker(name));
