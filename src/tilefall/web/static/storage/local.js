// The browser's storage, which may be full, turned off or hold something unreadable.

import { storageScope } from "../backend/transport.js";

/**
 * Sites under one host name share their storage, so each key has its site's path.
 * @type {(kind: string) => string}
 */
export const scoped = (kind) => `tilefall-${kind}:${encodeURIComponent(storageScope)}`;

/** @type {(key: string) => any} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store `value`, or remove the key if it is null. Returns whether that worked.
 * @type {(key: string, value: unknown) => boolean}
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} */
export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * Call `listener` whenever another tab may have saved something. A tab that was asleep or in the
 * browser's history has missed the storage events, so coming back counts too.
 * @param {() => void} listener
 */
export function onOtherTabs(listener) {
  for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, listener);
  document.addEventListener("visibilitychange", listener);
}

/**
 * A time for the next save, which is later than the saves that it follows whatever the clock says.
 * @type {(...earlier: number[]) => number}
 */
export const timeAfter = (...earlier) => Math.max(Date.now(), ...earlier.map((time) => time + 1));
