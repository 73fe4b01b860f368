/** What bare Koa and mysql2 manage on the same database: one indexed read, and one locked insert. */

import Koa from 'koa';
import { createPool } from 'mysql2/promise';

const pool = createPool({ uri: process.env.DATABASE_URL, connectionLimit: 20 });
await pool.query('DROP TABLE IF EXISTS floor_bookings, floor_rooms');
await pool.query('CREATE TABLE floor_rooms (id INT PRIMARY KEY, title VARCHAR(50))');
await pool.query(
  'CREATE TABLE floor_bookings (id BIGINT AUTO_INCREMENT PRIMARY KEY, roomId INT, time BIGINT, INDEX (roomId, time))',
);
await pool.query('INSERT INTO floor_rooms VALUES ?', [Array.from({ length: 200 }, (_, id) => [id, `Raum ${id}`])]);

async function insertLocked(id) {
  const connection = await pool.getConnection();
  try {
    await connection.beginTransaction();
    await connection.query('SELECT id FROM floor_rooms WHERE id = ? FOR UPDATE', [id]);
    await connection.query('INSERT INTO floor_bookings (roomId, time) VALUES (?, ?)', [id, Date.now()]);
    await connection.commit();
    return { id };
  } finally {
    connection.release();
  }
}

const server = new Koa()
  .use(async (http) => {
    const id = Number(http.path.slice(1));
    http.body =
      http.method === 'POST'
        ? await insertLocked(id)
        : (await pool.query('SELECT * FROM floor_rooms WHERE id = ?', [id]))[0];
  })
  .listen(0, '127.0.0.1', () => process.send(server.address().port));
