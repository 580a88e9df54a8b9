// Connects the controls, the engine and the board.

/** @import { Frame, Square } from "./engine.js" */

import { Board } from "./board.js";
import { Engine, isOver } from "./engine.js";
import { Form, element, write } from "./form.js";
import { bindKeys } from "./keys.js";
import { Player, SPEEDS } from "./player.js";
import { describe, grouped, namedSquares } from "./status.js";

const canvas = element("board", HTMLCanvasElement);
const slider = element("speed", HTMLInputElement);
const board = new Board(canvas);
const form = new Form();
const engine = await Engine.load().catch((error) => {
  say("bad", `The WebAssembly module did not load. ${error}`);
  throw error;
});
const player = new Player(engine, draw);

/** @type {Frame | null} The frame on show. There is none while the form is refused. */
let frame = null;
/** @type {string | null} */
let refusal = null;
/** @type {Square} */
let cursor = [0, 0];
let showsCursor = false;
/** Whether the square under the cursor was clicked in the middle of a search, and awaits a second click. */
let isAsking = false;
/** Whether the latest click paused or discarded a search. The rest of a double click is then ignored. */
let metSearch = false;
/** Whether Play goes on past each solution. It lasts until the search starts over. */
let playsAll = false;
/** Whether a new problem plays at once. It outlasts the player's own stop at a solution. */
let wantsToPlay = !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {string} tone
 * @param {string} text
 */
function say(tone, text) {
  element("status", HTMLElement).dataset.tone = tone;
  write("status", text);
}

function canGoOn() {
  return frame !== null && !isOver(frame);
}

function draw() {
  const next = refusal === null ? engine.frame() : { error: refusal };
  if ("error" in next) {
    frame = null;
    say("bad", `Cannot start: ${next.error}.`);
  } else {
    frame = next;
    const size = frame.board.length;
    cursor = [Math.min(cursor[0], size - 1), Math.min(cursor[1], size - 1)];
    board.draw(frame, {
      isKnight: form.isKnight,
      start: form.marks.within(size).placed[0],
      named: namedSquares(frame),
      cursor: showsCursor || isAsking ? cursor : undefined,
    });
    for (const name of /** @type {const} */ (["steps", "depth", "solutions", "conflicts", "restarts"])) {
      write(name, grouped(frame[name] ?? 0));
    }
    const question = `Click ${cursor} again to mark it and start over`;
    if (!isAsking) say(...describe(frame, form.isKnight, player.isPlaying));
    else say("plain", canGoOn() ? `Paused. ${question}, or go on with the search.` : `The search is over. ${question}.`);
  }
  write("cursor", `row ${cursor[0]}, column ${cursor[1]}, ${form.marks.on(cursor) ?? "unmarked"}`);
  element("cursor", HTMLElement).classList.toggle("idle", !showsCursor && !isAsking);
  canvas.ariaDisabled = String(refusal !== null);
  if (!canGoOn()) player.pause();
  write("play", player.isPlaying ? "Pause" : playsAll ? "Play all" : frame?.state === "solved" ? "Next solution" : "Play");
  // Not `disabled`, which would take the focus away from someone at the keyboard.
  for (const id of ["play", "step", "all"]) element(id, HTMLElement).ariaDisabled = String(!canGoOn());
}

/** @param {boolean} play */
function setPlaying(play) {
  wantsToPlay = play;
  isAsking = false;
  if (play) player.play(playsAll);
  else player.pause();
  draw();
}

/** @param {boolean} play */
function restart(play) {
  playsAll = false;
  const setup = form.read();
  refusal = "error" in setup ? setup.error : null;
  if (!("error" in setup)) engine.start(setup);
  for (const part of document.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(form.search.value));
  }
  write("place-name", form.isKnight ? "Start there" : "Place a queen");
  setPlaying(play);
}

function togglePlay() {
  if (canGoOn()) setPlaying(!player.isPlaying);
}

function playAll() {
  if (!canGoOn()) return;
  playsAll = true;
  setPlaying(true);
}

function step() {
  if (canGoOn()) engine.advance(1);
  setPlaying(false);
}

/** @param {number} notches */
function shiftSpeed(notches) {
  slider.valueAsNumber += notches;
  const speed = SPEEDS[slider.valueAsNumber];
  const text = speed === Infinity ? "as fast as possible" : `${grouped(speed)} step${speed === 1 ? "" : "s"} a second`;
  player.speed = speed;
  slider.ariaValueText = text;
  write("rate", text);
}

/**
 * @param {Square} square
 * @param {boolean} blocks
 */
function mark(square, blocks) {
  if (refusal !== null) return;
  metSearch = frame !== null && frame.steps !== 0 && frame.obstacle === null;
  const isConfirmed = isAsking && String(square) === String(cursor);
  if (metSearch && !isConfirmed) {
    setPlaying(false);
    return moveCursor(square, true);
  }
  form.toggle(blocks || element("tool-block", HTMLInputElement).checked ? "blocked" : "placed", square);
  restart(false);
  moveCursor(square);
}

/** @param {Square} square */
function moveCursor([row, column], asks = false) {
  cursor = [Math.max(0, row), Math.max(0, column)];
  isAsking = asks;
  draw();
}

function focusBoard() {
  canvas.focus();
  showsCursor = true;
}

function blockPicked() {
  focusBoard();
  mark(cursor, true);
}

/** @param {boolean} shows */
function showCursor(shows) {
  showsCursor = shows;
  draw();
}

bindKeys(canvas, {
  anywhere: {
    " ": togglePlay,
    a: playAll,
    b: blockPicked,
    s: step,
    r: () => restart(false),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    "-": () => shiftSpeed(-1),
  },
  onBoard: { enter: () => mark(cursor, false) },
  move([down, right]) {
    focusBoard();
    moveCursor([cursor[0] + down, cursor[1] + right]);
  },
});
element("all", HTMLElement).addEventListener("click", playAll);
element("play", HTMLElement).addEventListener("click", togglePlay);
element("step", HTMLElement).addEventListener("click", step);
element("reset", HTMLElement).addEventListener("click", () => restart(false));
element("clear", HTMLElement).addEventListener("click", () => {
  form.marks.clear();
  restart(false);
});
slider.addEventListener("input", () => shiftSpeed(0));
for (const field of [form.search, form.size]) field.addEventListener("input", () => restart(wantsToPlay));
form.seed.addEventListener("input", () => form.usesSeed && restart(wantsToPlay));
canvas.addEventListener("click", (event) => {
  if (event.detail < 2 || !metSearch) mark(board.squareAt(event), event.shiftKey);
});
canvas.addEventListener("focus", () => showCursor(canvas.matches(":focus-visible")));
canvas.addEventListener("blur", () => showCursor(false));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

for (const button of document.querySelectorAll("button")) button.disabled = false;
shiftSpeed(0);
restart(wantsToPlay);
new ResizeObserver(draw).observe(canvas);
