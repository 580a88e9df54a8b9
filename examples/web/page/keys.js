// The keyboard. The page's keys work wherever the focus is, except where a field has a use for them.

/** @import { Square } from "./engine.js" */

/** @type {Record<string, Square | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };

/** The keys that can be part of a number. */
const SIGNS = ["+", "-"];
/** The keys that act again and again while they are held. The arrows do too. */
const REPEATING = ["s", "+", "=", "-"];

/** Whether the pointer, and not Tab, last moved the focus. */
let usesPointer = false;

/** @param {EventTarget | null} target */
function hasCaret(target) {
  return target instanceof HTMLInputElement && ["number", "text"].includes(target.type);
}

/**
 * Whether an arrow is meant for what has the focus, and not for the board.
 * @param {EventTarget | null} target
 * @param {boolean} isVertical
 */
function keepsArrow(target, isVertical) {
  if (target === document.body) return isVertical && document.documentElement.scrollHeight > innerHeight;
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  // Without a pointer, the arrows are the only way to work a list or a slider.
  return (isField && !usesPointer) || (hasCaret(target) && !isVertical);
}

/**
 * @param {HTMLElement} board
 * @param {object} actions
 * @param {Record<string, (() => void) | undefined>} actions.anywhere By the key's name, in lower case.
 * @param {Record<string, (() => void) | undefined>} actions.onBoard
 * @param {(arrow: Square) => void} actions.move
 */
export function bindKeys(board, { anywhere, onBoard, move }) {
  /** @param {KeyboardEvent} event */
  function actionOf({ key, target, ctrlKey, metaKey, altKey, repeat }) {
    // Autofill sends events that have no key.
    if (!key || ctrlKey || metaKey || altKey) return;
    const name = key.toLowerCase();
    const arrow = ARROWS[name];
    if (arrow) return keepsArrow(target, arrow[0] !== 0) ? undefined : () => move(arrow);
    if (hasCaret(target) && SIGNS.includes(name)) return;
    const action = anywhere[name] ?? (target === board ? onBoard[name] : undefined);
    return action && repeat && !REPEATING.includes(name) ? () => {} : action;
  }

  document.addEventListener("pointerdown", () => (usesPointer = true));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") usesPointer = false;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // A button may act on the release of Space.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}
