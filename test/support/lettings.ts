import sharp from 'sharp';

/** A picture that names the phone which took it. */
export const takePhoto = (width = 800, height = 600) =>
  sharp({ create: { width, height, channels: 3, background: '#a9793f' } })
    .withExif({ IFD0: { Model: 'Privattelefon' } })
    .jpeg()
    .toBuffer();

/** A hall at 320 € a day without tax, whose bookings wait for release. */
export const weddingHall = {
  title: 'Großer Saal',
  priceType: 'per-item',
  priceCategories: [{ priceEur: 320 }],
  priceValueAddedTax: 0,
  autoCommitBooking: false,
  amount: 1,
};
