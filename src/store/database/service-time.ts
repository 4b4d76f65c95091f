/** What a service may ask of the database without a store. */
export abstract class ServiceTime {
  /** The time that all replicas share, in milliseconds. */
  abstract now(): Promise<number>;
}
