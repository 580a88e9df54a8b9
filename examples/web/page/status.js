// What the page says about a frame. It never takes a stop for a proof.

/** @import { Frame } from "./engine.js" */

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * The text changes only when there is news, as a screen reader speaks each change.
 * @param {Frame} frame
 * @param {boolean} isKnight
 * @param {boolean} isPlaying
 * @returns {[tone: "good" | "bad" | "plain", text: string]}
 */
export function describe(frame, isKnight, isPlaying) {
  const noun = isKnight ? "tour" : "solution";
  switch (frame.state) {
    case "solved":
    case "finished":
      return isKnight
        ? ["good", `Found a tour of all ${grouped(frame.path.length)} squares.`]
        : ["good", `Found a solution: columns ${frame.solution?.join(" ")}.`];
    case "exhausted":
      return frame.solutions > 0
        ? ["good", `The search is complete: ${grouped(frame.solutions)} ${noun}${frame.solutions === 1 ? "" : "s"} in all.`]
        : ["bad", `Proved that there is no ${noun}: ${frame.obstacle ?? "the search was complete"}.`];
    case "gave up":
      return ["bad", "Min-conflicts has no move left. That proves nothing; try backtracking."];
    case "ready":
      return ["plain", isPlaying ? "Searching…" : "Ready. Press Play, or click squares first."];
    default: {
      const doubt = (frame.restarts ?? 0) >= 5 ? " Only backtracking can prove that there is none." : "";
      return ["plain", (isPlaying ? "Searching…" : "Paused.") + doubt];
    }
  }
}
