"use strict";

const UNKNOWN = "—";

const numberFormat = (options) => new Intl.NumberFormat("en-US", options).format;
const places = (digits) =>
  numberFormat({ minimumFractionDigits: digits, maximumFractionDigits: digits });

const count = places(0);
const fourPlaces = places(4);
const sixPlaces = places(6);
const twoDigits = numberFormat({ maximumSignificantDigits: 2 });
const threeDigits = numberFormat({ maximumSignificantDigits: 3 });

const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const percent = (part, whole) => (whole > 0 ? `${threeDigits((100 * part) / whole)}%` : UNKNOWN);

// A tiny cost keeps two digits, so that it never reads as free.
const dollars = (cost, digits = fourPlaces) =>
  `$${cost > 0 && cost < 0.0001 ? twoDigits(cost) : digits(cost)}`;

function costText(figures, digits) {
  const unpriced = figures.unpriced > 0 || figures.unpricedReason != null;
  if (figures.cost == null) return unpriced ? "unpriced" : UNKNOWN;
  return marks(figures.partial || unpriced, figures.estimated) + dollars(figures.cost, digits);
}

const tokenText = (figures, tokens) =>
  tokens == null ? UNKNOWN : marks(figures.lacksTokens, figures.estimated) + count(tokens);

const marks = (partial, estimated) => (partial ? "≥" : "") + (estimated ? "~" : "");

const tokensOf = ({ input, output }) =>
  input == null && output == null ? null : (input ?? 0) + (output ?? 0);

const totalTokenText = (figures) =>
  tokenText(
    { ...figures, lacksTokens: figures.lacksTokens || figures.input == null || figures.output == null },
    tokensOf(figures));

// The sum is partial if any part is or a part may have been lost, and unknown if all are.
function sumOf(parts) {
  const any = (flag) => parts.some((part) => part[flag]);
  const sum = { partial: any("partial"), lacksTokens: any("lacksTokens"), estimated: any("estimated") };
  if (summary.lacksSpans) sum.partial = sum.lacksTokens = true;
  for (const part of parts) {
    for (const key of ["calls", "errors", "unpriced", "input", "output", "cost", "ms"]) {
      if (part[key] != null) sum[key] = (sum[key] ?? 0) + part[key];
    }
  }
  return sum;
}

function duration(ms) {
  if (ms == null) return UNKNOWN;
  if (ms < 999.5) return `${ms < 10 ? twoDigits(ms) : count(ms)} ms`;
  if (ms < 120_000) return `${threeDigits(ms / 1000)} s`;
  if (ms < 7_200_000) return `${threeDigits(ms / 60_000)} min`;
  return `${threeDigits(ms / 3_600_000)} h`;
}

const CLOCK = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const moment = new Intl.DateTimeFormat("en-US", CLOCK).format;
const fullDates = new Intl.DateTimeFormat("en-US", { ...CLOCK, year: "numeric", timeZoneName: "short" });

// A structure is indented, unless it fits on a short line.
function valueText(value) {
  if (typeof value === "string" || value === undefined) return value;
  const indented = JSON.stringify(value, null, 2);
  return indented.length > 60 ? indented : indented.replace(/\n */g, " ");
}
