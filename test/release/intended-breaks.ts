// What today's build breaks on purpose. CHANGELOG.md gives each its upgrade step.
// The guard fails on any other break, and on an entry here that is no longer one.

/** As `breakingChanges` words them, for each release that feels them. */
export const CONTRACT_BREAKS = {
  '0.1.0': [],
  '0.2.0': [],
};

/** Names in a release's surface.json. */
export const SURFACE_BREAKS = {
  '0.1.0': [],
  '0.2.0': [],
};
