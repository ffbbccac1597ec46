"use strict";

const DEEPEST_INDENT = 12;

// A turn's spans, which come in tree order, as bars on one axis. A parent folds its children away.
function waterfall(spans, include, onSelect) {
  const length = spans.reduce((end, span) => Math.max(end, span.at + span.ms), 0);
  const parents = new Set(spans.filter((span, index) => spans[index + 1]?.depth > span.depth));
  const folded = new Set();

  function visible() {
    let hiddenBelow = Infinity;
    return spans.filter((span) => {
      if (span.depth > hiddenBelow) return false;
      hiddenBelow = folded.has(span) ? span.depth : Infinity;
      return include(span);
    });
  }

  const refresh = () => grid.show(visible(), emptyState("No such span in this turn"));

  function fold(span, shut) {
    if (shut && parents.has(span)) folded.add(span);
    else folded.delete(span);
    refresh();
    return true;
  }

  function twist(span) {
    if (!parents.has(span)) return el("span.twist");
    return el("span.twist.parent", {
      onclick(event) {
        event.stopPropagation();
        fold(span, !folded.has(span));
      },
    });
  }

  const row = (span) =>
    el("div.row", {
      "data-kind": span.kind,
      "data-mark": span.failed ? "failed" : null,
      "aria-level": span.depth + 1,
      "aria-expanded": parents.has(span) ? !folded.has(span) : null,
    },
    el("div.label", { style: { paddingLeft: `${Math.min(span.depth, DEEPEST_INDENT) * 14}px` } },
      twist(span), el("i.dot"), el(span.slowest ? "span.text.strong" : "span.text", { title: span.name }, span.name),
      span.service !== spans[0].service && el("small.muted.optional", span.service), spanBadges(span)),
    el("div.track", { "aria-label": span.slowest ? "On the slowest path" : null },
      el(span.slowest ? "i.slowest" : "i", { style: { left: share(span.at, length), width: share(span.ms, length) } })),
    el("div.number", duration(span.ms)),
    el("div.number.optional", spanCost(span)));

  const heading = (selector, ...text) => el(selector, { role: "columnheader" }, text);
  const grid = new Grid({
    role: "treegrid",
    label: "Spans",
    head: el("div.row.head", { role: "row" },
      heading("div", "Span"),
      heading("div.axis", el("span", "0"), el("span.optional", duration(length / 2)), el("span", duration(length))),
      heading("div.number", "Duration"),
      heading("div.number.optional", "Cost")),
    row,
    onOpen: onSelect,
    onMove: onSelect,
    onKey: (key, span) => (key === "ArrowLeft" || key === "ArrowRight") && fold(span, key === "ArrowLeft"),
  });
  refresh();
  return grid;
}
