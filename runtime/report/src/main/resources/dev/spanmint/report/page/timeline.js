"use strict";

// Cost over time, as bars that lead to their turns. With no cost to show, it counts turns.
function timelineCard() {
  const { start, step, cost, partial, turns, errors } = summary.timeline;
  const priced = summary.totals.cost > 0;
  const heights = priced ? cost : turns;
  const top = roundedUp(Math.max(priced ? 0 : 2, ...heights.map((height) => height ?? 0)));
  const hint = `Each bar is ${duration(step)}`;
  const readout = el("span.muted", hint);

  function bar(turnCount, index) {
    if (turnCount === 0) return el("span");
    const from = start + index * step;
    const label = [
      moment(from),
      costText({ cost: cost[index], partial: partial[index] }),
      plural(turnCount, "turn"),
      errors[index] > 0 && `${count(errors[index])} failed`,
    ].filter(Boolean).join(" · ");
    const describe = () => (readout.textContent = label);
    return el("a", {
      href: address("turns", { from, to: from + step }),
      "aria-label": label,
      tabindex: -1,
      onmouseenter: describe,
      onfocus: describe,
    },
    el(heights[index] == null ? "i.unknown" : "i", { style: { height: share(heights[index] ?? 0, top) } }),
    errors[index] > 0 && el("b"));
  }

  const bars = el("div.bars", { onmouseleave: () => (readout.textContent = hint) }, turns.map(bar));
  followArrowKeys([...bars.querySelectorAll("a")]);
  const scale = (part) => (priced ? `$${threeDigits(top * part)}` : threeDigits(top * part));
  return card(priced ? "Cost over time" : "Turns over time", readout,
    el("div.chart",
      el("div.scale", [1, 0.5, 0].map((part) => el("span", scale(part)))),
      bars,
      el("div.times",
        el("span", moment(start)),
        errors.some((number) => number > 0) && el("span.key", el("b"), "failed turns"),
        el("span", moment(start + turns.length * step)))));
}

// The next number whose half is round too, for the top of the scale.
function roundedUp(number) {
  const unit = 10 ** Math.floor(Math.log10(number));
  return unit * [1, 2, 4, 6, 8, 10].find((factor) => factor >= number / unit);
}

// Makes the links one stop for the Tab key.
function followArrowKeys(links) {
  links.forEach((link, index) => {
    link.tabIndex = index === 0 ? 0 : -1;
    link.addEventListener("keydown", (event) => {
      if (!event.altKey) links[index + { ArrowLeft: -1, ArrowRight: 1 }[event.key]]?.focus();
    });
  });
}
