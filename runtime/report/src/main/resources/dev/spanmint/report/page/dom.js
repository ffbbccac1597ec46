"use strict";

// Builds an element from "tag.class.class", optional attributes, and children. A string child is
// always a text node, which is what keeps span text inert. Null and false are left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child);
  }
  return element;
}

const badge = (text, tone = "plain") => el(`span.badge.${tone}`, text);

const emptyState = (title, ...advice) => el("div.empty", el("strong", title), el("p", advice));

const card = (title, aside, ...body) =>
  el("section.card", el("div.card-head", el("h2", title), aside), body);

const table = (headings, rows) =>
  el("div.table", el("table", el("thead", el("tr", headings)), el("tbody", rows)));

// A row of links, of which one is current. Each choice is [label, address, current].
const tabs = (label, choices) =>
  el("nav.tabs", { "aria-label": label }, choices.map(([text, href, current]) =>
    el("a", { id: `tab-${text}`, href, "aria-current": current }, text)));

// Pairs of a name and a value. Those without a value are left out.
const facts = (pairs) =>
  el("dl.facts", pairs.filter(([, value]) => value != null).map(([name, value]) =>
    el("div", el("dt", name), el("dd", value))));

const share = (part, whole) => `${whole > 0 ? (100 * part) / whole : 0}%`;
