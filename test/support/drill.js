/** A count that is small in `npm test` and in CI's sample of the drills, and large in `npm run drills`. */
export const sized = (sample, whole) => (process.env.DRILLS === 'whole' ? whole : sample);
