"use strict";

// All that a view shows follows from its address, such as #turns?q=refund&sort=cost.
function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));
  return query.size > 0 ? `#${view}?${query}` : `#${view}`;
}

function currentAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "overview", parameters: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

function addressWith(changes) {
  const { view, parameters } = currentAddress();
  return address(view, { ...parameters, ...changes });
}

// For changes too small to be a step of the history, such as a typed letter.
const amendAddress = (changes) => history.replaceState(history.state, "", addressWith(changes));
