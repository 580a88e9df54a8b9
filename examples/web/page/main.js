// Connects the controls, the engine and the board.

/** @import { Frame, Square } from "./engine.js" */

import { Board } from "./board.js";
import { Engine, isOver } from "./engine.js";
import { Form, element, write } from "./form.js";
import { Player, SPEEDS } from "./player.js";
import { describe, grouped } from "./status.js";

/** @type {Record<string, Square | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };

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
      start: form.marks.placed[0],
      cursor: canvas.matches(":focus-visible") ? cursor : undefined,
    });
    for (const name of /** @type {const} */ (["steps", "depth", "solutions", "conflicts", "restarts"])) {
      write(name, grouped(frame[name] ?? 0));
    }
    say(...describe(frame, form.isKnight, player.isPlaying));
  }
  if (!canGoOn()) player.pause();
  write("play", player.isPlaying ? "Pause" : frame?.state === "solved" ? "Next solution" : "Play");
  // Not `disabled`, which would take the focus away from someone at the keyboard.
  for (const id of ["play", "step"]) element(id, HTMLElement).ariaDisabled = String(!canGoOn());
}

/** @param {boolean} play */
function setPlaying(play) {
  wantsToPlay = play;
  if (play) player.play();
  else player.pause();
  draw();
}

/** @param {boolean} play */
function restart(play) {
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
  form.toggle(blocks || element("tool-block", HTMLInputElement).checked ? "blocked" : "placed", square);
  restart(false);
  moveCursor(square);
}

/** @param {Square} square */
function moveCursor([row, column]) {
  cursor = [Math.max(0, row), Math.max(0, column)];
  draw();
  write("cursor", `row ${cursor[0]}, column ${cursor[1]}, ${form.marks.on(cursor) ?? "unmarked"}`);
}

/**
 * What a key does, unless it belongs to the control that has the focus.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, target, ctrlKey, metaKey, altKey }) {
  const isTyping = target === form.search || target === form.size || target === form.seed;
  if (isTyping || ctrlKey || metaKey || altKey) return;
  const name = key.toLowerCase();
  if (target === document.body && ARROWS[name] && document.documentElement.scrollHeight <= innerHeight) {
    // With nothing to scroll and nothing in focus, an arrow can only be meant for the board.
    return () => canvas.focus();
  }
  if (target === canvas) {
    const arrow = ARROWS[name];
    if (arrow) return () => moveCursor([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
    if (name === "enter" || name === "b") return () => mark(cursor, name === "b");
  }
  if (name === " " && !(target instanceof HTMLButtonElement)) return togglePlay;
  if (name === "s") return step;
  if (name === "r") return () => restart(false);
  if (name === "+" || name === "=") return () => shiftSpeed(1);
  if (name === "-") return () => shiftSpeed(-1);
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
element("play", HTMLElement).addEventListener("click", togglePlay);
element("step", HTMLElement).addEventListener("click", step);
element("reset", HTMLElement).addEventListener("click", () => restart(false));
element("clear", HTMLElement).addEventListener("click", () => {
  form.marks.clear();
  restart(false);
});
slider.addEventListener("input", () => shiftSpeed(0));
for (const field of [form.search, form.size, form.seed]) {
  field.addEventListener("input", () => restart(wantsToPlay));
}
canvas.addEventListener("click", (event) => mark(board.squareAt(event), event.shiftKey));
canvas.addEventListener("focus", draw);
canvas.addEventListener("blur", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

shiftSpeed(0);
restart(wantsToPlay);
new ResizeObserver(draw).observe(canvas);
