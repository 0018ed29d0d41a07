/** How many times their usual number of cases the property tests try. */
export const SCALE = Number(process.env.LIFELAB_TEST_SCALE ?? 1);
