// Runs one case, and prints each of its figures beside its target.
import colors from 'picocolors';
import { MissingTool } from './c-baseline.ts';
import { type BenchCase, type Figure, threeDigits } from './measure.ts';

function describeTarget({ value, unit, atLeast, atMost }: Figure): string {
  const bound = atLeast ?? atMost;
  if (bound === undefined) return '';
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const verdict = isMet ? colors.green('met   ') : colors.red('MISSED');
  return `${verdict} target ${atLeast === undefined ? '≤' : '≥'} ${bound}${unit}`;
}

function print(figure: Figure): void {
  const value = `${threeDigits(figure.value)}${figure.unit}`;
  console.log(`  ${figure.name.padEnd(58)} ${colors.bold(value.padStart(10))}  ${describeTarget(figure)}`.trimEnd());
  if (figure.detail) console.log(colors.dim(`    ${figure.detail}`));
}

const { default: measure }: { default: BenchCase } = await import(`./cases/${process.argv[2]}.js`);
try {
  for (const figure of await measure()) print(figure);
} catch (error) {
  if (!(error instanceof MissingTool)) throw error;
  console.error(`  Not measured: ${error.message}`);
  process.exitCode = 1;
}
