/** In what capacity someone acts. A clerk who books on the portal is a visitor there. */
export type ActorRole = 'visitor' | 'staff' | 'system';
