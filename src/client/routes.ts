import type { paths } from './schema.generated.js';

type WithOptionalKey<Operation> = Operation extends { parameters: { header: infer Header } & infer All }
  ? Omit<Operation, 'parameters'> & { parameters: Omit<All, 'header'> & { header?: Header } }
  : Operation;

/** The API's routes as a caller of the client sees them: where an `Idempotency-Key` is required, the client adds one. */
export type Routes = {
  [Path in keyof paths]: { [Method in keyof paths[Path]]: WithOptionalKey<paths[Path][Method]> };
};
