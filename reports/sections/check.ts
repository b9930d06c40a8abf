import { counted } from '../../analysis/wording.ts';
import type { CheckFinding, CheckResult, ToDo } from '../../batch/check/results.ts';
import type { Note, NoteBlock, Report, Section } from '../blocks.ts';
import { capitalised } from '../figures.ts';
import { describeGame, present, section, text } from './parts.ts';

function noteOf({ message, mend, seed, players, log }: CheckFinding): Note {
  const said = seed === undefined ? capitalised(message) : `Seed ${seed}, players ${players?.join(', ')}: ${message}`;
  return { text: said, log, advice: `To fix it: ${mend}` };
}

const SNIPPETS =
  'Ready code for Rust, C# and Godot 4 is in node_modules/autoplay-harness/examples: studio/autoplay.rs, csharp/Autoplay.cs and godot4/autoplay.gd.';

function toDoSection(steps: readonly ToDo[]): Section | undefined {
  const notes = steps.map(({ step, example }): Note => ({ text: step, log: example }));
  return section({ id: 'to-do', title: 'To do' }, [
    steps.length > 0 && { kind: 'note', topic: 'what the engine still has to do', notes },
    steps.filter(({ example }) => example).length > 1 && text([SNIPPETS], 'quiet'),
  ]);
}

export function checkReport({ game, version, verdict, matches, checks, findings, to_do, notes }: CheckResult): Report {
  const blocks = checks.map(
    ({ kind, name, verdict: status }): NoteBlock => ({
      kind: 'note',
      topic: name,
      status,
      notes: findings.filter((finding) => finding.kind === kind).map(noteOf),
    }),
  );
  return {
    headline: {
      subject: describeGame({ name: game, version }),
      about: [],
      totals: [{ term: 'Matches', value: String(matches), phrase: `${counted(matches, 'match', 'matches')} played` }],
      verdict,
      sentence: findings.length === 0 ? 'Nothing was found.' : `${counted(findings.length, 'finding')}.`,
    },
    sections: present([
      { id: 'checks', title: 'Checks', blocks },
      section({ id: 'data', title: 'Data files' }, [
        notes.length > 0 && { kind: 'note', topic: 'data files', notes: notes.map((note) => ({ text: note })) },
      ]),
      toDoSection(to_do),
    ]),
  };
}
