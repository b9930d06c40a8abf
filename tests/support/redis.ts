import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { start } from './cli.ts';
import { scratchFolder } from './scratch.ts';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A Redis of the test's own, on loopback. It saves nothing, so a restart loses all that it held. */
export async function startRedis(program, password, flags = []) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', password];
  let server;
  const redis = {
    port,
    url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    connect: () => new Redis({ host: '127.0.0.1', port, password, maxRetriesPerRequest: null }),
    start() {
      server = start(program, [...args, ...flags], { cwd: scratchFolder() });
      return new Promise((resolve, reject) => {
        server.child.stdout.on('data', (text) => text.includes('Ready to accept') && resolve());
        server.done.then(({ stdout }) => reject(new Error(`redis-server ended: ${stdout}`)));
      });
    },
    stop() {
      server.child.kill('SIGKILL');
      return server.done;
    },
  };
  await redis.start();
  return redis;
}
