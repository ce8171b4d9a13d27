import { toolOf } from './tools.ts';

const error = (code, status, message, details = []) => ({
  status: code,
  headers: {},
  body: { error: { code, status, message, details } },
});

/** Google's Gemini wire. The model is named in the path. */
export const gemini = {
  errors: {
    refused_key: error(401, 'UNAUTHENTICATED', 'API key not valid. Please pass a valid API key.'),
    bad_request: error(400, 'INVALID_ARGUMENT', 'The script has no such turn.'),
    usage_limit: error(
      429,
      'RESOURCE_EXHAUSTED',
      'You exceeded your current quota: the daily limit is reached.',
      [
        {
          '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
          violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
        },
        { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '3600s' },
      ],
    ),
  },

  read({ contents }) {
    const parts = contents.filter(({ role }) => role === 'user').flatMap((content) => content.parts);
    return {
      prompt: parts.flatMap((part) => part.text ?? []).join('\n'),
      toolResults: parts.flatMap(({ functionResponse: result }) =>
        result ? JSON.stringify(result.response) : [],
      ),
    };
  },

  *reply(turn, { body, model, id, tokens }) {
    const offered = body.tools?.flatMap((group) => group.functionDeclarations ?? []) ?? [];
    const tool = toolOf(
      turn,
      offered.map(({ name }) => name),
    );
    const parts = [
      turn.thinking && { thought: true, text: turn.thinking },
      turn.text && { text: turn.text },
      tool && { functionCall: { name: tool.name, args: tool.input } },
    ].filter(Boolean);
    const input = tokens.input + tokens.cacheRead;
    yield {
      responseId: `reply-${id}`,
      modelVersion: model,
      candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: input,
        cachedContentTokenCount: tokens.cacheRead,
        candidatesTokenCount: tokens.output - 3,
        thoughtsTokenCount: 3,
        totalTokenCount: input + tokens.output,
      },
    };
  },
  lacks: { cacheWrite: 0 },
};
