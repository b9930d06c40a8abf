import { whole } from '../../core/data-fields.ts';

export { id, keyed, real, share, whole } from '../../core/data-fields.ts';

export const MAX_SEATS = 8;
export const MAX_TIER = 10;

// The ranges are chosen so that no mix of values overflows the 32-bit state.
export const price = whole(0, 1_000_000);
export const turns = whole(0, 10_000);
export const tier = whole(1, MAX_TIER);
