/** A ticket belongs to the owner of its event. */
export const ticketOwners = [
  `UPDATE bookables JOIN events ON events.id = bookables.eventId SET bookables.ownerPk = events.ownerPk`,
  `UPDATE catalogues SET stamp = UUID()`,
];
