// Elements, and the words and numbers that go in them.

import { store } from "./store.js";

/** @returns {any} */
export const element = (id) => document.getElementById(id);
/** @returns {any[]} */
export const elements = (selector) => [...document.querySelectorAll(selector)];

// Children that are strings stay text.
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A colour of style.css.
export const colourOf = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

// Says what is wrong with a control, beside it. Without an error, takes that away.
export function complain(id, error) {
  element(id).ariaInvalid = error ? "true" : null;
  element(`${id}-error`).textContent = error?.message ?? "";
}

// Of one of the engine's messages, unless that starts with a file's name or the user's own text.
export const sentence = (message) => `${message.replace(/^[a-z](?=[a-z-]*:? )/, (first) => first.toUpperCase())}.`;

// Two decimals, or four digits if that is more.
export const formatNumber = (number) =>
  number.toLocaleString("en-US", { maximumFractionDigits: 2, maximumSignificantDigits: 4, roundingPriority: "morePrecision" });

export const countOf = (number, noun) => `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;

// A frame may not name its unit. Then, as in the command, there is only the number.
export function formatLength(length) {
  const { unit } = store.state;
  return unit === "cells" ? countOf(length, "cell") : `${formatNumber(length)} ${unit ?? ""}`.trim();
}

export const formatPoint = (text) => text.replaceAll(",", ", ");

// Makes `work` run one at a time. Calls that come meanwhile lead to one more run, with the last's
// arguments.
export function latestOnly(work) {
  let next;
  let isRunning = false;
  return async (...args) => {
    next = args;
    if (isRunning) return;
    isRunning = true;
    try {
      while (next) {
        const now = next;
        next = undefined;
        await work(...now);
      }
    } finally {
      isRunning = false;
    }
  };
}
