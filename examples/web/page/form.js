// The page's elements, and the problem that the user describes with them.

/** @import { Setup, Square } from "./engine.js" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

const MAX_SEED = 2n ** 64n - 1n;

export class Form {
  search = element("search", HTMLSelectElement);
  size = element("size", HTMLInputElement);
  seed = element("seed", HTMLInputElement);
  /** Queens and the knight keep their own marks. */
  #marks = { queens: new Marks(), knight: new Marks() };

  constructor() {
    // Marks off the board are kept until the size is committed, as 16 is typed by way of 1.
    this.size.addEventListener("change", () => {
      if (!this.size.validity.valid) return;
      for (const marks of Object.values(this.#marks)) Object.assign(marks, marks.within(this.size.valueAsNumber));
    });
  }

  get usesSeed() {
    return this.search.value === "min-conflicts";
  }

  get isKnight() {
    return this.search.value === "knight";
  }

  get marks() {
    return this.isKnight ? this.#marks.knight : this.#marks.queens;
  }

  /** @returns {Setup | {error: string}} */
  read() {
    const seed = this.usesSeed ? this.seed.value.trim() : "0";
    const isSeed = /^\d+$/.test(seed) && BigInt(seed) <= MAX_SEED;
    this.size.ariaInvalid = String(!this.size.validity.valid);
    this.seed.ariaInvalid = String(!isSeed);
    if (!this.size.validity.valid) {
      return { error: `the size must be a whole number from ${this.size.min} to ${this.size.max}` };
    }
    if (!isSeed) return { error: `the seed must be a whole number from 0 to ${MAX_SEED}` };

    const size = this.size.valueAsNumber;
    return { search: this.search.value, size, seed: BigInt(seed), ...this.marks.within(size) };
  }

  /**
   * Marks a square, or unmarks it if it has that mark already.
   * @param {"placed" | "blocked"} kind
   * @param {Square} square
   */
  toggle(kind, square) {
    const marks = this.marks;
    const had = marks.on(square);
    /** @param {Square} other */
    const differs = (other) => String(other) !== String(square);
    marks.placed = this.isKnight && kind === "placed" ? [] : marks.placed.filter(differs);
    marks.blocked = marks.blocked.filter(differs);
    if (had !== kind) marks[kind].push(square);
  }
}

class Marks {
  /** @type {Square[]} */
  placed = [];
  /** @type {Square[]} */
  blocked = [];

  /** @param {Square} square */
  on(square) {
    const kinds = /** @type {const} */ (["placed", "blocked"]);
    return kinds.find((kind) => this[kind].some((other) => String(other) === String(square)));
  }

  /** @param {number} size */
  within(size) {
    /** @param {Square} square */
    const isOnBoard = (square) => Math.max(...square) < size;
    return { placed: this.placed.filter(isOnBoard), blocked: this.blocked.filter(isOnBoard) };
  }

  clear() {
    this.placed = [];
    this.blocked = [];
  }
}
