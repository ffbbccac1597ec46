"use strict";

function showTurns(main, query) {
  document.title = "Turns · Spanmint";
  const grouped = query.group === "conversation";
  const status = el("span.muted", { role: "status" });
  const controls = el("div.controls");
  const head = el("div.row.head", { role: "row" });
  const grid = new Grid({
    label: "Turns",
    head,
    row: (item) => (item.members ? conversationRow(item) : turnRow(item, grouped)),
    onOpen(item) {
      history.replaceState({ position: grid.position }, "");
      location.hash = addressOf(item);
    },
  });
  const search = el("input", {
    id: "search",
    type: "search",
    value: query.q,
    placeholder: "Search agents, tools, models, users and ids",
    "aria-label": "Search turns",
    "aria-keyshortcuts": "/",
    oninput() {
      query.q = search.value;
      amendAddress({ q: search.value || null });
      refresh();
      grid.position = { active: -1, top: 0 };
    },
    onkeydown(event) {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      grid.element.focus();
      grid.moveTo(0);
    },
  });

  // The links are built again too, since each carries the search.
  function refresh() {
    const turns = matchingTurns(query);
    status.textContent = [plural(turns.length, "turn"), costText(sumOf(turns))].filter((text) => text !== UNKNOWN).join(" · ");
    controls.replaceChildren(...turnControls(query));
    head.replaceChildren(...turnHeadings(query));
    grid.show(grouped ? byConversation(turns, query) : sorted(turns, query),
      emptyState("No turn matches", el("a", { href: address("turns") }, "Show all turns")));
  }

  main.append(el("div.turns",
    el("div.title", el("h1", "Turns"), status),
    keptNotice(),
    el("div.toolbar", search, controls),
    el("div.card", grid.element)));
  refresh();
  if (history.state?.position) grid.position = history.state.position;
}

function turnControls({ only, group, by, value, from, to }) {
  const subsets = [["All", undefined], ["Failed", "failed"], ["With errors", "errors"], ["Unpriced", "unpriced"]];
  const chip = (text, cleared) =>
    el("a.chip", { href: addressWith(cleared), "aria-label": `Remove the filter ${text}` }, el("span", text), "×");
  return [
    tabs("Show", subsets.map(([label, name]) => [label, addressWith({ only: name }), name === only])),
    tabs("Grouping", [["By conversation", addressWith({ group: group ? null : "conversation" }), group != null]]),
    by != null && chip(`${by}: ${value ?? "none"}`, { by: null, value: null }),
    Number.isFinite(new Date(Number(to)) - new Date(Number(from))) && chip(`${duration(to - from)} from ${moment(Number(from))}`, { from: null, to: null }),
  ].filter(Boolean);
}

function turnHeadings({ sort = "start", order = "descending" }) {
  function sortable(selector, label, key) {
    const first = key === "name" ? "ascending" : "descending";
    const reversed = order === "ascending" ? "descending" : "ascending";
    return el(selector, { role: "columnheader", "aria-sort": key === sort ? order : null },
      el("a", { id: `sort-${key}`, href: addressWith({ sort: key, order: key === sort ? reversed : first }) }, label));
  }
  return [
    sortable("div", "Turn", "name"),
    el("div.optional", { role: "columnheader" }, "Conversation and user"),
    sortable("div.optional", "Started", "start"),
    sortable("div.number", "Duration", "duration"),
    sortable("div.number.optional", "Tokens", "tokens"),
    sortable("div.number", "Cost", "cost"),
    sortable("div.number.optional", "Errors", "errors"),
  ];
}

const addressOf = (item) =>
  item.members
    ? address("turns", { by: "conversation", value: item.conversation, order: "ascending" })
    : address("turn", { id: item.id });

function turnRow(turn, grouped) {
  const who = [turn.conversation, turn.user].filter(Boolean).join(" · ");
  return el(grouped ? "div.row.member" : "div.row",
    el("div.label", itemLink(turn), turnBadges(turn)),
    el("div.muted.optional", { title: who }, who),
    figureCells(turn));
}

const conversationRow = (conversation) =>
  el("div.row.group",
    el("div.label", itemLink(conversation), badge(plural(conversation.members.length, "turn"))),
    el("div.optional"),
    figureCells(conversation));

const itemLink = (item) => el("a.text", { href: addressOf(item), tabindex: -1, title: item.name }, item.name);

const turnBadges = (turn) => [turn.failed && badge("failed", "bad"), turn.overBudget && badge("over budget", "warn")];

const figureCells = (item) => [
  el("div.muted.optional", moment(item.start)),
  el("div.number", duration(item.ms)),
  el("div.number.optional", totalTokenText(item)),
  el("div.number", costText(item)),
  el("div.number.optional", errorCount(item.errors)),
];
