import { failureOf } from '../../core/protocol/reasons.ts';
import { type Exchange, endToEndHeaders, exceptCookies, passBack, sendOn } from './exchange.ts';
import { MODEL_URL, type ModelRoute } from './gateway.ts';
import { Refusal } from './refusal.ts';
import { rewriting } from './rewrite.ts';
import { isPlainPath } from './urls.ts';

const PREFIX = new URL(MODEL_URL).pathname;
const CREDENTIAL = /^(authorization|cookie|(.*-)?api-key)$/;
/** Some servers let these replace the method or path that was checked. */
const OVERRIDE = /^x-(.*method.*|original-url|rewrite-url|forwarded-.*)$/;

/** Passes an inference request to the model, with the runner's credentials in place of the sandbox's. */
export async function callModel(exchange: Exchange, model: ModelRoute | undefined): Promise<void> {
  const { url, request, response } = exchange;
  if (!model) throw new Refusal('this job has no model');
  const path = url.pathname.slice(PREFIX.length);
  const isModelPath = url.pathname.startsWith(`${PREFIX}/`) && isPlainPath(path);
  if (!isModelPath || !model.allows(request.method ?? '', path)) {
    throw new Refusal(`${request.method} ${url.pathname} is not an inference request`);
  }

  const target = new URL(model.upstream);
  target.pathname = target.pathname.replace(/\/$/, '') + path;
  for (const [name, value] of url.searchParams) if (name !== 'key') target.searchParams.append(name, value);

  const headers = endToEndHeaders(request.headers, (name) => !CREDENTIAL.test(name) && !OVERRIDE.test(name));
  try {
    for (const [name, value] of Object.entries(await model.credentials()))
      headers[name.toLowerCase()] = value;
  } catch (error) {
    // Agents give up on a 401, and would retry a 502 for minutes.
    response.writeHead(401, { 'content-type': 'text/plain' }).end(`${failureOf(error).message}\n`);
    return;
  }
  const send = model.rewrite ? rewriting(model.rewrite) : sendOn;
  const watcher = model.watch?.(path, request);
  // A compressed answer could not be metered as it passes.
  const answer = await send(exchange, target, { ...headers, 'accept-encoding': 'identity' }).catch(
    (error) => {
      if (!exchange.signal.aborted) watcher?.failed(error);
      throw error;
    },
  );
  watcher?.answered(answer);
  await passBack(answer, response, exceptCookies);
}
