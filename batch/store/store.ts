import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  type DuckDBConnection,
  DuckDBInstance,
  type DuckDBValue,
  type JS,
  JSDuckDBValueConverter,
} from '@duckdb/node-api';

const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  // Division by zero gives NULL, which gates count as missing.
  ieee_floating_point_ops: 'false',
};

const ALTERING = /(?:^|;)\s*(?:SET|RESET|PRAGMA|ATTACH)\b/;

const KEPT_MEGABYTES = 16;

const GROWTH_BEFORE_COLLECTING = 24e6;
let collect: (() => void) | undefined;
let residentAfterCollecting = 0;

/** A result's memory is freed only when V8 collects its small handle, and V8 sees no reason to hurry. */
async function freeOldResults(): Promise<void> {
  const resident = process.memoryUsage.rss();
  residentAfterCollecting = Math.min(residentAfterCollecting || resident, resident);
  if (resident < residentAfterCollecting + GROWTH_BEFORE_COLLECTING) return;
  if (!collect) setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  collect();
  // Finalizers run on the next turn of the event loop.
  await new Promise(setImmediate);
  residentAfterCollecting = process.memoryUsage.rss();
}

/** An open DuckDB, in which the results are attached as `store`. */
export class Store {
  /** Set once `run` has changed a setting or attached a database, either of which outlasts a connection. */
  isAltered = false;
  isLockedDown = false;
  private settings?: Promise<{ limit: string }[]>;

  private constructor(
    private readonly instance: DuckDBInstance,
    readonly connection: DuckDBConnection,
  ) {}

  /** Starts DuckDB with nothing attached. */
  static async start(): Promise<Store> {
    const instance = await DuckDBInstance.create(':memory:', SETTINGS);
    return new Store(instance, await instance.connect());
  }

  /** Another connection to the same DuckDB, which the caller closes. */
  connect(): Promise<DuckDBConnection> {
    return this.instance.connect();
  }

  /** The same DuckDB without this connection's temporary tables and views. This Store is then spent. */
  async reconnect(): Promise<Store> {
    const store = new Store(this.instance, await this.connect());
    store.isLockedDown = this.isLockedDown;
    this.connection.closeSync();
    return store;
  }

  async run(sql: string, values?: DuckDBValue[]): Promise<void> {
    this.isAltered ||= ALTERING.test(sql);
    await this.connection.run(sql, values);
  }

  /** The rows of one of our own queries, with every integer as a number. */
  async all<Row>(sql: string, values?: DuckDBValue[]): Promise<Row[]> {
    const reader = await this.connection.runAndReadAll(sql, values);
    return reader.convertRowObjects<JS>((value, type, converter) =>
      typeof value === 'bigint' ? Number(value) : JSDuckDBValueConverter(value, type, converter),
    ) as Row[];
  }

  /** Runs `work` so that all of it is stored, or none. */
  async transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.run('BEGIN');
    let result: Result;
    try {
      result = await work();
    } catch (error) {
      // The first error is the one to report, also when it leaves nothing to roll back.
      await this.run('ROLLBACK').catch(() => {});
      throw error;
    }
    await this.run('COMMIT');
    return result;
  }

  /** From here on SQL cannot reach files or change settings, so users' SQL may run. */
  async lockDown(): Promise<void> {
    await this.run(`SET temp_directory = ''; SET enable_external_access = false;
      SET allowed_configs = ['memory_limit']; SET lock_configuration = true`);
    this.isLockedDown = true;
  }

  /** DuckDB keeps every block that it has read until it nears its limit, which is most of the machine. */
  async releaseCache(): Promise<void> {
    // Read once, because the text is rounded down.
    this.settings ??= this.all(`SELECT current_setting('memory_limit') AS "limit"`);
    const [{ limit }] = await this.settings;
    // A store in memory has nowhere to put its blocks, and refuses.
    await this.run(`SET memory_limit = '${KEPT_MEGABYTES}MB'`).catch(() => {});
    // RESET would change the setting, but leave the low limit in force.
    await this.run(`SET memory_limit = '${limit}'`);
    await freeOldResults();
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}
