// The real worker, counting what Cloudflare limits and miniflare does not. All its objects share one isolate here.
import * as real from '../../worker/index.ts';

const fresh = () => ({ objectRows: 0, d1Rows: 0, largestRow: 0, mostQueries: 0 });
let meter = fresh();

function weigh(values) {
  meter.largestRow = Math.max(meter.largestRow, new Blob(values.map(String)).size);
}

function meteredDatabase(db, invocation) {
  const count = (result) => {
    for (const one of [result].flat()) meter.d1Rows += one?.meta?.rows_written ?? 0;
    return result;
  };
  const statement = (inner) => ({
    inner,
    bind: (...values) => weigh(values) ?? statement(inner.bind(...values)),
    run: () => inner.run().then(count),
    all: () => inner.all().then(count),
    raw: () => inner.raw(),
  });
  return {
    prepare(sql) {
      meter.mostQueries = Math.max(meter.mostQueries, ++invocation.queries);
      return statement(db.prepare(sql));
    },
    batch: (statements) => db.batch(statements.map(({ inner }) => inner)).then(count),
  };
}

function meterStorage(storage) {
  const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
  storage.sql.exec = (sql, ...values) => {
    weigh(values);
    const cursor = exec(sql, ...values);
    const rows = cursor.toArray();
    meter.objectRows += cursor.rowsWritten;
    return { toArray: () => rows };
  };
  storage.setAlarm = (at) => {
    meter.objectRows++;
    return setAlarm(at);
  };
}

function metered(Base) {
  class Metered extends Base {
    constructor(ctx, env) {
      const invocation = { queries: 0 };
      meterStorage(ctx.storage);
      super(ctx, { ...env, DB: meteredDatabase(env.DB, invocation) });
      this.invocation = invocation;
    }
  }
  for (const name of Object.getOwnPropertyNames(Base.prototype).filter((key) => key !== 'constructor')) {
    Metered.prototype[name] = function (...args) {
      this.invocation.queries = 0;
      return Base.prototype[name].apply(this, args);
    };
  }
  return Metered;
}

export const TaskObject = metered(real.TaskObject);
export const RunnerObject = metered(real.RunnerObject);
export const WorkspaceObject = metered(real.WorkspaceObject);

export default {
  async fetch(request, env, ctx) {
    const { pathname } = new URL(request.url);
    if (pathname === '/api/lose-summaries')
      return Response.json(await env.DB.prepare('DELETE FROM tasks').run());
    if (pathname !== '/api/meter')
      return real.default.fetch(request, { ...env, DB: meteredDatabase(env.DB, { queries: 0 }) }, ctx);

    await env.WORKSPACE.getByName('workspace').save();
    const reading = meter;
    meter = fresh();
    return Response.json(reading);
  },
};
