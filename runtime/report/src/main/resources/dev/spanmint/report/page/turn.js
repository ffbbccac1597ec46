"use strict";

const SPAN_FILTERS = [
  { label: "All spans", include: () => true },
  { label: "Slowest path", name: "slowest", include: (span) => span.slowest },
  { label: "Failures", name: "failed", include: (span) => span.failed },
];

function showTurn(main, { id, span: spanId, only }) {
  const turn = summary.list.find((candidate) => candidate.id === id);
  if (!turn) return showMissing(main);
  document.title = `${turn.name} · Spanmint`;
  const spans = spansOf(turn);
  const filter = SPAN_FILTERS.find(({ name }) => name === only) ?? SPAN_FILTERS[0];
  const details = el("aside.card.details", { tabindex: 0, "aria-label": "The selected span" });
  let selected;

  function select(span) {
    if (span === selected) return;
    selected = span;
    details.replaceChildren(spanDetails(span));
    details.scrollTop = 0;
  }

  const grid = waterfall(spans, filter.include, (span) => {
    select(span);
    amendAddress({ span: span.id });
  });
  main.append(el("div.turn",
    el("div.title", el("h1", turn.name), turnBadges(turn), el("span.muted", fullDates.format(turn.start))),
    turnFacts(turn),
    spans.length < turn.spans &&
      el("p.notice", `These are the first ${count(spans.length)} of ${plural(turn.spans, "span")}. The figures count them all.`),
    el("div.panes",
      el("section.card.waterfall",
        el("div.card-head",
          tabs("Show", SPAN_FILTERS.map(({ label, name }) => [label, address("turn", { id, only: name }), name === filter.name])),
          el("span.legend.optional", el("span", el("i.slowest"), "slowest path"))),
        grid.element),
      details)));

  const shown = spans.filter(filter.include);
  const index = Math.max(0, shown.findIndex((span) => span.id === spanId));
  grid.moveTo(index);
  select(shown[index] ?? spans[0]);
}

function turnFacts(turn) {
  const link = (by, value) =>
    turn.groups[by]?.includes?.(value) && value != null ? el("a", { href: address("turns", { by, value }) }, value) : value;
  return facts([
    ["Duration", duration(turn.ms)],
    ["Cost", costText(turn, sixPlaces)],
    ["Tokens in", tokenText(turn, turn.input)],
    ["Tokens out", tokenText(turn, turn.output)],
    ["Model calls", count(turn.calls)],
    ["Conversation", link("conversation", turn.conversation)],
    ["User", link("user", turn.user)],
    ...Object.entries(turn.attributes ?? {}).map(([key, value]) => [key, link(key, value)]),
    ["Trace", el("code", turn.id)],
  ]);
}
