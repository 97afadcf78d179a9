/** The values of JobUniverse. */
export const UNIVERSE = { vanilla: 5, scheduler: 7, mpi: 8, grid: 9, parallel: 11, local: 12, vm: 13 } as const;

/** Their jobs run on the access point or are sent elsewhere, and have no shadow. */
export const WITHOUT_SLOT: readonly number[] = [UNIVERSE.scheduler, UNIVERSE.grid, UNIVERSE.local];
