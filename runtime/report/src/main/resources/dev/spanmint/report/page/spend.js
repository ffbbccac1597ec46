"use strict";

const UNPRICED_REASONS = new Map([
  ["unknown_provider", "Nothing says who serves the host."],
  ["unknown_model", "The model has no price."],
  ["missing_rate", "Something that the call used has no price."],
  ["no_usage", "The input or the output was not reported."],
  ["inconsistent_usage", "The counts contradict each other."],
  ["incomplete_usage", "The counts may leave out part of the bill."],
  ["other_charge", "The reply shows a charge that no price covers."],
  ["not_priced", "Another library made the call, and Spanmint never saw it."],
  ["no_span", "An agent's totals tell of the call, but no span shows it."],
]);

function spendCard(by) {
  const groups = summary.groups.filter((group) => group.rows.some((row) => row.value != null));
  const group = groups.find(({ name }) => name === by) ?? groups[0];
  if (!group) return null;
  const row = (label, figures) =>
    el("tr",
      el("td.name", label),
      el("td.meter.optional", el("div", el("i", { style: { width: share(figures.cost ?? 0, summary.totals.cost) } }))),
      el("td.number.strong", costText(figures)),
      el("td.number", figures.turns == null ? UNKNOWN : count(figures.turns)),
      el("td.number.optional", count(figures.calls)),
      el("td.number.optional", tokenText(figures, figures.input)),
      el("td.number.optional", tokenText(figures, figures.output)),
      el("td.number", errorCount(figures.errors)));
  const link = ({ value }) =>
    el("a", { href: address("turns", { by: group.name, value, sort: "cost" }), title: value }, value ?? el("em", "none"));
  return card("Spend",
    tabs("Spend by", groups.map(({ name }) => [name, address("overview", { by: name }), name === group.name])),
    table(
      [el("th", group.name), el("th.optional", "Share"), el("th.number", "Cost"), el("th.number", "Turns"),
        el("th.number.optional", "Model calls"), el("th.number.optional", "Tokens in"),
        el("th.number.optional", "Tokens out"), el("th.number", "Errors")],
      [group.rows.map((figures) => row(link(figures), figures)),
        group.rest && row(el("em", `${count(group.rest.values)} more`), group.rest)]));
}

const errorCount = (errors) => el(errors > 0 ? "span.bad" : "span.muted", count(errors));

function unpricedCard() {
  if (summary.unpriced.length === 0) return null;
  return card("Unpriced calls", el("a", { href: address("turns", { only: "unpriced" }) }, "Show their turns"),
    table(
      [el("th", "Model"), el("th.optional", "Provider"), el("th", "Reason"), el("th.number", "Calls")],
      summary.unpriced.map(({ model, provider, reason, calls }) =>
        el("tr",
          el("td", model ?? UNKNOWN),
          el("td.optional", provider ?? UNKNOWN),
          el("td", el("code", reason), " ", el("span.muted", UNPRICED_REASONS.get(reason))),
          el("td.number", count(calls))))));
}
