// How each server writes what a call used. `differs` names the counts that the two readers
// disagree on, in alphabetical order.

const chat = (prompt, completion, more = {}, total = prompt + completion) => ({
  usage: { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total, ...more },
});
const details = (u) => ({
  prompt_tokens_details: { cached_tokens: u.read },
  completion_tokens_details: { reasoning_tokens: u.thought },
});
const plain = (u, more) => chat(u.fresh + u.read, u.text + u.thought, { ...details(u), ...more });
const full = (u) =>
  chat(u.fresh + u.read + u.written + u.heard, u.text + u.thought + u.spoken, {
    prompt_tokens_details: { cached_tokens: u.read, cache_write_tokens: u.written, audio_tokens: u.heard },
    completion_tokens_details: { reasoning_tokens: u.thought, audio_tokens: u.spoken },
  });
const response = (u) => ({
  status: 'completed',
  usage: {
    input_tokens: u.fresh + u.read + u.written,
    input_tokens_details: { cached_tokens: u.read, cache_write_tokens: u.written },
    output_tokens: u.text + u.thought,
    output_tokens_details: { reasoning_tokens: u.thought },
  },
});
const message = (u) => ({
  usage: {
    input_tokens: u.fresh,
    cache_read_input_tokens: u.read,
    cache_creation_input_tokens: u.written + u.writtenForAnHour,
    cache_creation: { ephemeral_5m_input_tokens: u.written, ephemeral_1h_input_tokens: u.writtenForAnHour },
    output_tokens: u.text + u.thought,
    output_tokens_details: { thinking_tokens: u.thought },
    server_tool_use: { web_search_requests: u.searches },
  },
});

const dialect = (format) => (name, provider, flavor, reply, differs, why) => ({
  format, name, provider, flavor, reply, differs, why,
});
const ofChat = dialect('OPENAI_CHAT');
const ofResponses = dialect('OPENAI_RESPONSES');
const ofMessages = dialect('ANTHROPIC_MESSAGES');

export const dialects = [
  ofChat('OpenAI chat', 'openai', 'chat', full),
  ofChat('Azure chat', 'azure', 'chat', full),
  ofChat('OpenRouter', 'openrouter', 'chat', full),
  ofChat('Groq', 'groq', 'default', plain),
  ofChat('Mistral', 'mistral', 'default', plain),
  ofChat('DeepSeek', 'deepseek', 'chat', (u) => plain(u, { prompt_cache_hit_tokens: u.read })),
  ofChat('xAI', 'x-ai', 'chat', (u) =>
    chat(u.fresh + u.read, u.text, details(u), u.fresh + u.read + u.text + u.thought)),
  ofChat("Anthropic's compatible endpoint", 'anthropic', 'chat', (u) => chat(u.fresh, u.text)),
  ofChat('Moonshot', 'moonshotai', 'chat',
    (u) => chat(u.fresh + u.read, u.text, { cached_tokens: u.read }),
    'CACHE_READ', 'they do not read usage.cached_tokens'),
  ofChat('A gateway in front of Claude', 'openai', 'chat',
    (u) => chat(u.fresh + u.read + u.written, u.text, {
      cache_read_input_tokens: u.read,
      cache_creation_input_tokens: u.written,
    }),
    'CACHE_READ CACHE_WRITE', "they do not read Anthropic's names in OpenAI's format"),
  ofChat("Gemini's compatible endpoint", 'google', 'chat',
    (u) => ({ model: 'gemini-2.5-flash', ...chat(u.fresh, u.text, {}, u.fresh + u.text + u.thought) }),
    'OUTPUT REASONING', 'they do not read the total, which alone has the thinking'),
  ofChat('Perplexity deep research', 'perplexity', 'default',
    (u) => chat(u.fresh, u.text, { reasoning_tokens: u.thought, citation_tokens: u.read, num_search_queries: u.searches }),
    'OUTPUT WEB_SEARCHES',
    'they add reasoning and citations to the output, and count searches; we keep to the total, and take the stated cost'),
  ofResponses('OpenAI Responses', 'openai', 'responses', response),
  ofResponses('OpenAI Responses with searches', 'openai', 'responses',
    (u) => ({ ...response(u), output: Array(u.searches).fill({ type: 'web_search_call' }) }),
    'WEB_SEARCHES', 'they do not read the output items'),
  dialect('OPENAI_EMBEDDINGS')('OpenAI embeddings', 'openai', 'embeddings', (u) => ({ usage: { prompt_tokens: u.fresh } })),
  ofMessages('Anthropic', 'anthropic', 'default', message),
  ofMessages('Claude on Vertex', 'google', 'anthropic', message,
    'REASONING WEB_SEARCHES', "they read these only on Anthropic's own API"),
  dialect('GEMINI')('Gemini', 'google', 'default', (u) => ({
    usageMetadata: {
      promptTokenCount: u.fresh + u.read,
      cachedContentTokenCount: u.read,
      toolUsePromptTokenCount: u.written,
      candidatesTokenCount: u.text,
      thoughtsTokenCount: u.thought,
    },
  })),
  dialect('BEDROCK_CONVERSE')('Bedrock Converse', 'aws', 'default', (u) => ({
    usage: { inputTokens: u.fresh, cacheReadInputTokens: u.read, cacheWriteInputTokens: u.written, outputTokens: u.text },
  })),
];
