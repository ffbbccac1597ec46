"use strict";

// Which turns the list shows, and in which order.

const SORT_KEYS = new Map([
  ["name", (turn) => turn.name],
  ["start", (turn) => turn.start],
  ["duration", (turn) => turn.ms],
  ["tokens", tokensOf],
  ["cost", (turn) => turn.cost],
  ["errors", (turn) => turn.errors],
]);

const SUBSETS = new Map([
  ["failed", (turn) => turn.failed],
  ["errors", (turn) => turn.errors > 0],
  ["unpriced", (turn) => turn.unpriced > 0],
]);

function matchingTurns({ q = "", only, by, value, from, to }) {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const inSubset = SUBSETS.get(only) ?? (() => true);
  return summary.list.filter((turn) =>
    inSubset(turn) &&
    (by == null || turn.groups[by]?.includes?.(value ?? null)) &&
    (from == null || (turn.start >= Number(from) && turn.start < Number(to))) &&
    words.every((word) => searchText(turn).includes(word)));
}

const searchText = (turn) =>
  (turn.searchText ??= [turn.name, turn.id, ...Object.values(turn.groups)].flat().join("\n").toLowerCase());

// Unknown figures come last, whichever the direction.
function sorted(items, { sort, order }) {
  const key = SORT_KEYS.get(sort) ?? SORT_KEYS.get("start");
  const direction = order === "ascending" ? 1 : -1;
  const compare = sort === "name" ? new Intl.Collator().compare : (a, b) => a - b;
  return items.toSorted((first, second) => {
    const [a, b] = [key(first), key(second)];
    return a == null || b == null ? (a == null) - (b == null) : direction * compare(a, b);
  });
}

// Conversations in the order asked for, each followed by its turns as they happened.
function byConversation(turns, query) {
  const oldestFirst = sorted(turns, { order: "ascending" });
  const conversations = [...Map.groupBy(oldestFirst, (turn) => turn.conversation ?? null)].map(([id, members]) => {
    const sum = sumOf(members);
    // A conversation may have had turns that the page did not keep.
    if (summary.kept.turns < summary.kept.of) sum.partial = sum.lacksTokens = true;
    return { ...sum, conversation: id, name: id ?? "No conversation", start: members[0].start, members };
  });
  return sorted(conversations, query).flatMap((conversation) => [conversation, ...conversation.members]);
}
