"use strict";

function spanDetails(span) {
  const section = (title, body) => body.length > 0 && el("section", el("h3", title), body);
  const events = span.events ?? [];
  const attributes = span.attributes ?? {};
  const isException = (event) => /(^|\.)exception$/.test(event.name);
  const other = withoutContent(attributes);
  // Content may have been sent as a log event instead.
  const conversation = conversationOf(Object.assign({}, ...events.map((event) => event.attributes), attributes));
  return el("div",
    el("h2", span.name),
    el("div.badges", badge(span.kind), span.slowest && badge("slowest path", "warn"), spanBadges(span),
      attributes["spanmint.content.truncated"] === true && badge("content was cut", "warn")),
    facts([
      ["Duration", duration(span.ms)],
      ["Starts at", duration(span.at)],
      ["Tokens in", span.input == null ? null : tokenText(span, span.input)],
      ["Tokens out", span.output == null ? null : tokenText(span, span.output)],
      ["Cost", spanCost(span) || null],
      ["Service", span.service],
    ]),
    span.unpricedReason != null &&
      el("p.notice", el("code", span.unpricedReason), " ", UNPRICED_REASONS.get(span.unpricedReason)),
    section("Exception", events.filter(isException).map(exception)),
    section("Conversation", conversation),
    conversation.length === 0 && span.kind === "model" && el("p.muted", "No messages were captured on this span."),
    section("Events", events.filter((event) => !isException(event)).map((event) =>
      el("details", el("summary", event.name, el("span.muted", ` at ${duration(event.at)}`)),
        attributeList(withoutContent(event.attributes ?? {}))))),
    section("Attributes", other.length > 0 ? [attributeList(other)] : []));
}

const withoutContent = (attributes) => Object.entries(attributes).filter(([key]) => !CONTENT.has(key));

const spanCost = (span) => (costText(span) === UNKNOWN ? "" : costText(span, sixPlaces));

const spanBadges = (span) => [
  span.failed && badge("failed", "bad"),
  span.cancelled && badge("cancelled"),
  span.orphan && badge("parent missing"),
];

function exception({ attributes = {} }) {
  const [type, text, stack] = ["type", "message", "stacktrace"].map((key) => valueText(attributes[`exception.${key}`]));
  return el("div.exception",
    el("strong", type),
    text != null && prose(text),
    stack != null && el("details", el("summary", "Stack trace"), el("pre", stack)));
}

const attributeList = (entries) =>
  el("dl.attributes", entries.toSorted(([a], [b]) => a.localeCompare(b)).map(([key, value]) =>
    el("div", el("dt", key), el("dd", valueText(structured(value))))));
