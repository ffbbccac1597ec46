"use strict";

const VIEWS = new Map([["overview", showOverview], ["turns", showTurns], ["turn", showTurn]]);

function showMissing(main) {
  document.title = "Not found · Spanmint";
  main.append(emptyState("This page holds nothing at that address", el("a", { href: address("turns") }, "Show all turns")));
}

function showCurrentView() {
  const { view, parameters } = currentAddress();
  const main = document.querySelector("main");
  const sameView = main.dataset.view === view;
  const top = sameView ? main.scrollTop : 0;
  const focused = document.activeElement.id;
  main.dataset.view = view;
  main.replaceChildren();
  (VIEWS.get(view) ?? showMissing)(main, parameters);
  main.scrollTop = top;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === address(view === "turn" ? "turns" : view) ? "page" : null;
  }
  // The keyboard stays on the control that was used, or else goes to what the view is about.
  const control = sameView && document.getElementById(focused);
  (control || main.querySelector(".grid") || main).focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

function focusSearch(event) {
  const search = document.getElementById("search");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
}

document.getElementById("files").textContent = summary.files.join(", ");
document.getElementById("theme").addEventListener("click", switchTheme);
addEventListener("keydown", focusSearch);
addEventListener("hashchange", showCurrentView);
showCurrentView();
