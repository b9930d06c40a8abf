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
    setupFiles: ['tests/support/seeded-properties.ts'],
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: 2,
    // Only a guard against hangs: speed is measured by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
