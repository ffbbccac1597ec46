"use strict";

function showOverview(main, { by }) {
  document.title = "Overview · Spanmint";
  main.append(el("div.overview",
    el("div.title", el("h1", "Overview"), el("span.muted", fullDates.formatRange(summary.from, summary.to))),
    notes(),
    keptNotice(),
    tiles(),
    timelineCard(),
    spendCard(by),
    unpricedCard(),
    el("p.muted", "Cost is an estimate. ≥ marks a total that lacks some calls, ~ estimated tokens, and — a figure that is not known.")));
}

function tiles() {
  const { totals, latency, turns, failedTurns } = summary;
  const tile = (label, query, figure, detail) =>
    el("a.card.tile", { href: address("turns", query) }, el("span", label), el("strong", figure), el("small", detail));
  return el("div.tiles",
    tile("Cost", { sort: "cost" }, costText(totals),
      [plural(totals.calls, "model call"), totals.unpriced > 0 && [" · ", el("span.warn", `${count(totals.unpriced)} unpriced`)]]),
    tile("Tokens", { sort: "tokens" }, totalTokenText(totals),
      `${tokenText(totals, totals.input)} in · ${tokenText(totals, totals.output)} out`),
    tile("Error rate", { only: "failed" }, percent(failedTurns, turns),
      `${count(failedTurns)} of ${plural(turns, "turn")} failed`),
    tile("Median latency", { sort: "duration" }, duration(latency.p50),
      ["p90", "p95", "p99"].map((name) => [el("span", `${name} `, el("b", duration(latency[name]))), " "])));
}

const notes = () =>
  summary.notes.length > 0 &&
  el("details.notice", { open: summary.notes.length <= 3 ? "" : null },
    el("summary", `${plural(summary.notes.length, "note")} on the files`),
    el("ul", summary.notes.map((note) => el("li", note))));

const keptNotice = () =>
  summary.kept.turns < summary.kept.of &&
  el("p.notice", `This page lists ${count(summary.kept.turns)} of ${plural(summary.kept.of, "turn")}: `,
    "the dearest, the slowest and the failed. The overview counts them all.");
