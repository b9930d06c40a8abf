import { join, relative, resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const root = import.meta.dirname;

/** Tests name source files but run the built ones: the same code as the workers, at full speed. */
const builtSource = {
  name: 'built-source',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.startsWith('.') || !source.endsWith('.ts')) return undefined;
    const path = relative(root, resolve(importer, '..', source));
    if (/^(tests|reports[\\/]browser)[\\/]/.test(path)) return undefined;
    return join(root, 'dist', path.replace(/\.ts$/, '.js'));
  },
};

export default defineConfig({
  plugins: [builtSource],
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/each-file.ts'],
    server: { deps: { external: [/\/dist\//] } },
    // Files share a process, and so load the library once. A test must put back any global that it changes.
    isolate: false,
    restoreMocks: true,
    env: {
      // Runs note the games that they play, which must not litter the home folder.
      XDG_STATE_HOME: join(root, 'node_modules', '.cache', 'state'),
      // Reading these doubles the time that Node takes to start, and no test leaves the machine.
      NODE_EXTRA_CA_CERTS: '',
    },
    // One more than CI has cores, since many tests wait for a timer or another program.
    maxWorkers: 3,
    // Only a guard against hangs: speed is measured by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
