// Usage, after a build: npm install && npm run compare
// Reads seeded replies with Spanmint and with @pydantic/genai-prices. It fails unless the counts
// that differ in each dialect are exactly those that dialects.js explains.
// With version 0.1.13 they agree in 13 of 19 dialects, on 9,500 replies in all. In five, Spanmint
// reads more: Moonshot's and gateways' cached tokens, Gemini's thinking in the total, and searches
// in Responses and on Vertex. In Perplexity's deep research it keeps to the reply's total and
// stated cost, where that library adds reasoning and citation tokens to the output.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extractUsage, findProvider } from '@pydantic/genai-prices';
import { dialects } from './dialects.js';

const REPLIES = 500;
const THEIR_NAMES = {
  INPUT: 'input_tokens',
  OUTPUT: 'output_tokens',
  CACHE_READ: 'cache_read_tokens',
  CACHE_WRITE: 'cache_write_tokens',
  CACHE_WRITE_1H: 'cache_write_1h_tokens',
  REASONING: 'output_reasoning_tokens',
  AUDIO_INPUT: 'input_audio_tokens',
  AUDIO_OUTPUT: 'output_audio_tokens',
  WEB_SEARCHES: 'web_searches',
};
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

let seed = 1;
const upTo = (max) => 1 + ((seed = (seed * 48271) % 2147483647) % max);
const sometimes = (max) => (upTo(3) === 1 ? 0 : upTo(max));

/** What a call really used, in parts that do not overlap. */
const used = () => ({
  fresh: upTo(50_000),
  read: sometimes(100_000),
  written: sometimes(9_000),
  writtenForAnHour: sometimes(9_000),
  heard: sometimes(2_000),
  text: upTo(4_000),
  thought: sometimes(8_000),
  spoken: sometimes(2_000),
  searches: sometimes(5),
});

function classPath() {
  const folder = mkdtempSync(join(tmpdir(), 'spanmint-readers-'));
  try {
    const file = join(folder, 'classpath');
    const goals = ['compile', 'dependency:build-classpath', `-Dmdep.outputFile=${file}`];
    execFileSync('mvn', ['-q', '-Dquick', '-pl', 'runtime/core', '-am', ...goals], { cwd: path('../..') });
    return path('../../runtime/core/target/classes') + delimiter + readFileSync(file, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const cases = dialects.flatMap((dialect) =>
  Array.from({ length: REPLIES }, () => ({ dialect, reply: { model: 'm', modelVersion: 'm', ...dialect.reply(used()) } })),
);
const ours = execFileSync('java', ['-cp', classPath(), path('Counts.java')], {
  input: cases.map(({ dialect, reply }) => `${dialect.format} ${JSON.stringify(reply)}`).join('\n'),
  encoding: 'utf8',
  maxBuffer: 1 << 28,
})
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const differing = new Map(dialects.map((dialect) => [dialect, new Set()]));
cases.forEach(({ dialect, reply }, i) => {
  const theirs = extractUsage(findProvider({ providerId: dialect.provider }), reply, dialect.flavor).usage;
  for (const [count, name] of Object.entries(THEIR_NAMES)) {
    if (ours[i][count] !== (theirs[name] ?? 0)) differing.get(dialect).add(count);
  }
});

for (const [dialect, counts] of differing) {
  const found = [...counts].sort().join(' ');
  const explained = found === (dialect.differs ?? '');
  const verdict = !explained ? `UNEXPLAINED: "${found}"` : found ? `${found}: ${dialect.why}` : 'the same';
  console.log(`${dialect.name}: ${verdict}`);
  if (!explained) process.exitCode = 1;
}
console.log(`${cases.length} replies in ${dialects.length} dialects`);
