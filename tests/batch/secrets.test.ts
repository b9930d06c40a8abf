import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSecret } from '../../batch/secrets/recognise.ts';
import { hideValues, redact } from '../../batch/secrets/redact.ts';
import { filledIn, Vault } from '../../batch/secrets/variables.ts';

test.each([
  ['api_key', 'abc'],
  ['openaiApiKey', 'abc'],
  ['PGPASSWORD', 'postgres'],
  ['AWS_SECRET_ACCESS_KEY', 'abc'],
  ['-Dapi.key', 'abc'],
  ['DB_PASS', 'abc'],
  ['password', 123456],
  ['GITHUB_TOKEN', 'made-up-1'],
  ['TOKEN_2', 'made-up-1'],
  ['STRIPE_KEY', 'sk_made_up_0123456789'],
])('%s: %s is a secret', (name, value) => {
  expect(isSecret(name, value)).toBe(true);
});

test.each([
  ['max_tokens', '20000000'],
  ['tokens_per_turn', '3'],
  ['key', 'sk_made_up_0123456789'],
  ['sort_key', 'attack_power'],
  ['token', 'battleship'],
  ['token', 12345678],
  ['secret', true],
  ['secret_objective', 'hold-the-bridge'],
  ['tokenizer', 'cl100k_base_0123456789'],
  ['password_file', '/run/secrets/db'],
  ['USE_API_KEY', '1'],
  ['PWD', '/home/game1'],
  ['SSH_AUTH_SOCK', '/tmp/agent.1234'],
])('%s: %s is not', (name, value) => {
  expect(isSecret(name, value)).toBe(false);
});

test('a command is filled in to what it was, whatever it holds, and concealing it again changes nothing', () => {
  const pieces = ['--token', '--api-key', 'password', '=', ': ', ' ', '"', "'", 'x://u:', '@h', 'a1b2c3d4', '$&', '&'];
  const word = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (command) => {
      const vault = new Vault();
      const stored = vault.concealLaunch({ command });
      expect(stored.command.map((text) => filledIn(text, vault))).toEqual(command);
      expect(new Vault().concealLaunch(stored)).toEqual(stored);
    }),
    { numRuns: 500 },
  );
});

test('a log loses a known secret however it is spelt or cut, and keeps the words around it', () => {
  hideValues(new Map(Object.entries({ A: 'made/up+"key"=0123456789', B: 'frog', C: 'made/u-alike-1' })));
  const log = [
    '0123456789 began it',
    'as JSON "made/up+\\"key\\"=0123456789"',
    'in a URL made%2Fup%2B%22key%22%3D0123456789',
    'cut made/up…',
    'frog, not leapfrog, made/u-alike-1',
    'Unexpected token: identifier, max_tokens=200',
    'GET https://me:p@ss@host/v1?api_key=unknown&turn=3 {"access_token": "a b"}',
  ];
  expect(redact(log.join('\n')).split('\n')).toEqual([
    '*** began it',
    'as JSON "***"',
    'in a URL ***',
    'cut ***…',
    '***, not leapfrog, ***',
    log[5],
    'GET https://me:***@host/v1?api_key=***&turn=3 {"access_token": "***"}',
  ]);
});
