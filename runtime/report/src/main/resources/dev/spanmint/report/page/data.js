"use strict";

const summary = JSON.parse(document.getElementById("summary").textContent);

// A turn's spans stay unparsed until it is opened, so a large page opens quickly.
const spansOf = (turn) => parseExactly(document.getElementById(`turn-${turn.id}`).textContent);

// Keeps the digits of a 64-bit number, such as an id, which a double would round.
function parseExactly(json) {
  if (!/[:,[]\s*-?\d{16}/.test(json)) return JSON.parse(json);
  return JSON.parse(json, (key, value, context) =>
    context && Number.isInteger(value) && !Number.isSafeInteger(value)
      ? JSON.rawJSON(context.source)
      : value);
}

// Content arrives as JSON text or as a structure, depending on the edition.
function structured(value) {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseExactly(value);
  } catch {
    return value;
  }
}
