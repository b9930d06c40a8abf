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

/** An open DuckDB, in which the results are attached as `store`. */
export class Store {
  private constructor(
    private readonly instance: DuckDBInstance,
    readonly connection: DuckDBConnection,
  ) {}

  /** Starts DuckDB with nothing attached. */
  static async start(): Promise<Store> {
    const instance = await DuckDBInstance.create(':memory:', SETTINGS);
    return new Store(instance, await instance.connect());
  }

  async run(sql: string, values?: DuckDBValue[]): Promise<void> {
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
    await this.run(`SET temp_directory = ''; SET enable_external_access = false; SET lock_configuration = true`);
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}
