"use strict";

const ROW_HEIGHT = 34;
const SPARE_ROWS = 8;

// A scrolling table that holds elements only for the rows in sight, and is one stop for the Tab key.
class Grid {
  #items = [];
  #active = -1;
  #drawn = new Map();
  #body = el("div.rows", { role: "rowgroup" });
  #options;

  // row(item) builds a row. onOpen(item) follows a click or Enter; onMove(item) follows other keys.
  constructor(options) {
    this.#options = options;
    this.element = el("div.grid", {
      role: options.role ?? "grid",
      tabindex: 0,
      "aria-label": options.label,
      onscroll: () => this.#draw(),
      onkeydown: (event) => this.#press(event),
      // Not on each repeat of a held key: browsers limit how often the address may change.
      onkeyup: () => this.active && options.onMove?.(this.active),
    }, options.head, this.#body);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get active() {
    return this.#items[this.#active];
  }

  get position() {
    return { active: this.#active, top: this.element.scrollTop };
  }

  set position({ active, top }) {
    this.#active = active;
    this.element.scrollTop = top;
    this.#draw();
  }

  show(items, whenEmpty) {
    this.#active = items.indexOf(this.active);
    this.#items = items;
    this.#drawn.clear();
    this.#body.replaceChildren(...(items.length === 0 ? [whenEmpty] : []));
    this.#body.style.height = items.length === 0 ? "" : `${items.length * ROW_HEIGHT}px`;
    this.element.setAttribute("aria-rowcount", items.length + 1);
    this.#draw();
  }

  moveTo(index) {
    this.#active = Math.max(0, Math.min(index, this.#items.length - 1));
    const top = this.#active * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.element.clientHeight;
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, lowest));
    this.#draw();
  }

  #press(event) {
    if (event.target !== this.element || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[event.key];
    if (step) this.moveTo(this.#active + step);
    else if (event.key === "Enter" && this.active) this.#options.onOpen(this.active);
    else if (!this.active || !this.#options.onKey?.(event.key, this.active)) return;
    event.preventDefault();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#items.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [index, row] of this.#drawn) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#drawn.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (!this.#drawn.has(index)) this.#add(index);
      this.#drawn.get(index).setAttribute("aria-selected", index === this.#active);
    }
    this.element.setAttribute("aria-activedescendant", this.#drawn.get(this.#active)?.id ?? "");
  }

  #add(index) {
    const row = this.#options.row(this.#items[index]);
    row.id = `row-${index}`;
    row.role = "row";
    row.ariaRowIndex = index + 2;
    row.style.top = `${index * ROW_HEIGHT}px`;
    for (const cell of row.children) cell.role = "gridcell";
    row.addEventListener("click", (event) => {
      // A modified click on a link is the browser's, to open a tab.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.moveTo(index);
      this.element.focus({ preventScroll: true });
      this.#options.onOpen(this.#items[index]);
    });
    this.#body.insertBefore(row, this.#drawn.get(this.#nextDrawn(index)) ?? null);
    this.#drawn.set(index, row);
  }

  #nextDrawn(index) {
    return Math.min(...[...this.#drawn.keys()].filter((other) => other > index));
  }
}
