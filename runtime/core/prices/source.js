// The source of our figures, and how its providers map to OpenTelemetry's.
import { readFileSync } from 'node:fs';
import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';

export const TABLE = new URL(
  '../src/main/resources/dev/spanmint/internal/price/prices.json', import.meta.url);

/** The source's id of each provider in our table. */
export const PROVIDERS = {
  'anthropic': 'anthropic',
  'aws.bedrock': 'aws',
  'azure.ai.openai': 'azure',
  'cohere': 'cohere',
  'deepseek': 'deepseek',
  'gcp.gen_ai': 'google',
  'groq': 'groq',
  'mistral_ai': 'mistral',
  'moonshot_ai': 'moonshotai',
  'openai': 'openai',
  'perplexity': 'perplexity',
  'x_ai': 'x-ai',
};

/** Providers that the source does not tell apart from another. */
export const EXTENDS = {
  'azure.ai.inference': 'azure.ai.openai',
  'gcp.gemini': 'gcp.gen_ai',
  'gcp.vertex_ai': 'gcp.gen_ai',
};

export const readJson = (url) => JSON.parse(readFileSync(url, 'utf8'));

/** The data inside the package: this makes no request. */
export const providers = new Map((await waitForUpdate()).map((provider) => [provider.id, provider]));

/** The model that the source takes a name for, if any. */
export const modelNamed = (providerId, name) => calcPrice({}, name, { providerId })?.model;

export function fail(where, rule) {
  throw new Error(`${where}: cannot translate ${JSON.stringify(rule)}`);
}

export function expectKeys(where, object, known) {
  for (const key of Object.keys(object)) {
    if (!known.includes(key)) fail(where, { [key]: object[key] });
  }
}
