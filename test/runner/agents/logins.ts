import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { scratch } from '../../support/scratch.ts';

const HOUR_MS = 3_600_000;

/** A made-up access token. Codex reads the expiry from the token itself. */
export function accessToken(expiresAt) {
  const claims = Buffer.from(JSON.stringify({ exp: Math.floor(expiresAt / 1000) })).toString('base64url');
  return `made-up.${claims}.signature`;
}

/** Each CLI's login file, with fields that Sluice has no use for and must keep. */
export const logins = {
  claude: {
    folderVariable: 'CLAUDE_CONFIG_DIR',
    endpointVariable: 'CLAUDE_CODE_CUSTOM_OAUTH_URL',
    file: '.credentials.json',
    content: (access, refresh, expiresAt) => ({
      claudeAiOauth: { accessToken: access, refreshToken: refresh, expiresAt, scopes: ['user:inference'] },
      mcpOAuth: { tracker: { accessToken: 'made-up-tracker-token' } },
    }),
  },
  codex: {
    folderVariable: 'CODEX_HOME',
    endpointVariable: 'CODEX_REFRESH_TOKEN_URL_OVERRIDE',
    file: 'auth.json',
    content: (access, refresh) => ({
      auth_mode: 'chatgpt',
      OPENAI_API_KEY: null,
      tokens: {
        id_token: 'made-up-id',
        access_token: access,
        refresh_token: refresh,
        account_id: 'account-1',
      },
    }),
  },
};

/**
 * Signs the runner's user in to a CLI until the test ends, with a token endpoint on loopback that takes its
 * refresh token once. `answer` may return a status to give instead.
 */
export async function signIn(kind, { expiresIn, answer }) {
  const { folderVariable, endpointVariable, file, content } = logins[kind];
  const expiresAt = Date.now() + expiresIn;
  const [oldToken, newToken] = [accessToken(expiresAt), accessToken(Date.now() + 8 * HOUR_MS)];
  const folder = scratch({ [file]: JSON.stringify(content(oldToken, 'refresh-1', expiresAt)) });

  const renewals = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    renewals.push(body);
    const status = answer?.() ?? (body.refresh_token === 'refresh-1' && renewals.length === 1 ? 200 : 401);
    const grant = { access_token: newToken, refresh_token: 'refresh-2', expires_in: 8 * 3600 };
    response.writeHead(status).end(JSON.stringify(status === 200 ? grant : { error: body }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  vi.stubEnv(folderVariable, folder);
  vi.stubEnv(endpointVariable, `http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return { path: join(folder, file), oldToken, newToken, renewals };
}
