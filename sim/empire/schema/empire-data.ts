import { z } from 'zod';
import { buildingSchema, classSchema, techSchema, unitSchema } from './content.ts';
import { coreRules } from './core-rules.ts';
import { difficulty } from './difficulty.ts';
import { endgame } from './endgame.ts';

/** All of the game's data, as its files give it once merged. */
export const empireSchema = z.strictObject({
  ...difficulty,
  ...coreRules,
  ...endgame,
  techs: z.array(techSchema).max(500),
  classes: z.array(classSchema).max(100),
  units: z.array(unitSchema).max(500),
  buildings: z.array(buildingSchema).max(500),
});

export type EmpireData = z.infer<typeof empireSchema>;
