// The page, as a user meets it. Every test also checks that the console shows no error, and that
// nothing is loaded from elsewhere.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { browser, choose, clickSquare, counter, outlined, pageTest, picture, playAtFullSpeed, press, setting, status, typeSize, url } from "./browser.js";

/** For a test that stops the clock. */
const OWN_PAGE = {};

/**
 * What the native build says.
 * @param {string} flags
 * @returns {{solution: number[], steps: number}}
 */
function native(flags) {
  const words = `solve ${flags} --json`.split(" ");
  return JSON.parse(execFileSync(setting("QUEENS"), words, { encoding: "utf8", stdio: "pipe" }));
}

pageTest(
  "on 20x20 the first frames appear at once, and pause and step work",
  async (page) => {
    await choose(page, "dfs", 20);
    await page.waitForFunction(() => Number(document.querySelector("#depth")?.textContent) >= 3, null, { timeout: 3000 });
    await press(page, "Pause");
    const [steps, before] = [await counter(page, "steps"), await picture(page)];
    assert.ok(steps < 200, `${steps} steps were taken ahead of the drawing`);
    await page.waitForTimeout(400);
    assert.equal(await counter(page, "steps"), steps);
    assert.ok((await picture(page)) === before, "the paused board changed");
    await press(page, "Step");
    assert.equal(await counter(page, "steps"), steps + 1);
    assert.ok((await picture(page)) !== before, "the step was not drawn");
  },
  { reducedMotion: "no-preference" },
);

pageTest("8 queens ends on columns 0 4 7 5 2 6 1 3, and can go on to the next solution", async (page) => {
  await playAtFullSpeed(page);
  assert.equal(await status(page, /Found/), "Found a solution: columns 0 4 7 5 2 6 1 3.");
  assert.equal(await counter(page, "steps"), native("8 --strategy dfs").steps);
  await press(page, "Next solution");
  await status(page, /columns 0 5 7 2 6 3 1 4/);
  assert.equal(await counter(page, "solutions"), 2);
});

pageTest("3 queens says there is none", async (page) => {
  await choose(page, "dfs", 3);
  await press(page, "Play");
  assert.equal(await status(page, /Proved/), "Proved that there is no solution: the search was complete.");
});

pageTest("the end of a search that had solutions is not called none", async (page) => {
  await choose(page, "dfs", 4);
  await playAtFullSpeed(page);
  await press(page, "Next solution");
  await status(page, /2 0 3 1/);
  await press(page, "Next solution");
  assert.equal(await status(page, /complete/), "The search is complete: 2 solutions in all.");
});

pageTest("a seed gives the same min-conflicts result as the native build", async (page) => {
  for (const [size, seed] of /** @type {const} */ ([[6, "1"], [30, "7"], [64, "18446744073709551615"]])) {
    await choose(page, "min-conflicts", size);
    await page.getByLabel("Seed").fill(seed);
    await playAtFullSpeed(page);
    const { solution, steps } = native(`${size} --strategy min-conflicts --seed ${seed}`);
    assert.equal(await status(page, /Found/), `Found a solution: columns ${solution.join(" ")}.`);
    assert.equal(await counter(page, "steps"), steps);
  }
});

pageTest("min-conflicts says from the first that it proves nothing", async (page) => {
  await choose(page, "min-conflicts", 3);
  await press(page, "Play");
  assert.match(await status(page, /Only backtracking/), /^Searching/);
  assert.equal(await counter(page, "restarts"), 0);
});

pageTest("one press plays all 92 solutions, and below full speed each stays on show", async (page) => {
  await page.getByLabel("Speed").fill("12");
  await press(page, "All solutions");
  await status(page, /complete: 92 solutions/);

  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.type("r-a");
  for (const solutions of [1, 2, 3]) {
    await page.clock.runFor(solutions === 1 ? 200 : 420);
    assert.equal(await counter(page, "solutions"), solutions);
    await status(page, /Found a solution/);
  }
}, OWN_PAGE);

pageTest("the knight says when it changes method, and one square is not called all", async (page) => {
  await choose(page, "knight", 23);
  await playAtFullSpeed(page);
  assert.match(await status(page, /Found/), /all 529 squares\. Backtracking stalled, so the page changed method/);
  await choose(page, "knight", 1);
  assert.equal(await status(page, /only/), "Found a tour of the only square.");
});

pageTest("every start that has a tour ends in one", async (page) => {
  const outcomes = await page.evaluate(async (module) => {
    /** @type {import("../page/engine.js").Engine} */
    const engine = await (await import(module)).Engine.load();
    const outcomes = new Set();
    /** @type {[size: number, stride: number, blocked: [number, number][]][]} */
    const boards = [[7, 2, []], [18, 1, []], [23, 2, []], [64, 131, []], [40, 67, [[9, 9], [20, 21]]]];
    for (const [size, stride, blocked] of boards) {
      for (let at = 0; at < size * size; at += stride) {
        /** @type {[number, number]} */
        const start = [Math.floor(at / size), at % size];
        engine.start({ search: "knight", size, seed: 0n, placed: [start], blocked });
        engine.advance(10_000);
        const { path, solutions, change } = /** @type {import("../page/engine.js").Frame} */ (engine.frame());
        const hops = path.slice(1).every(([row, column], at) => Math.abs((row - path[at][0]) * (column - path[at][1])) === 2);
        const covers = new Set([...path, ...blocked].map(String)).size === size * size;
        const isTour = solutions === 1 && hops && covers && path.length + blocked.length === size * size;
        outcomes.add(isTour && String(path[0]) === String(start) ? (change ?? "backtracking") : `no tour of ${size} from ${start}`);
      }
    }
    return [...outcomes].sort();
  }, `${url}engine.js`);
  assert.deepEqual(outcomes, ["backtracking", "construction", "patching"]);
});

pageTest("the slowest speed is a step a second", async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.getByLabel("Speed").fill("0");
  await page.locator("#play").dispatchEvent("click");
  await page.clock.runFor(3500);
  assert.equal(await counter(page, "steps"), 4);
}, OWN_PAGE);

pageTest("30x30 at full speed keeps drawing and heeds Pause", async (page) => {
  await choose(page, "dfs", 30);
  await playAtFullSpeed(page);
  const gaps = await page.evaluate(async () => {
    const gaps = [];
    for (let frame = 0; frame < 21; frame++) {
      const began = performance.now();
      await new Promise(requestAnimationFrame);
      gaps.push(performance.now() - began);
    }
    return gaps.sort((a, b) => a - b);
  });
  assert.ok(gaps[10] < 200, `the median frame took ${gaps[10]} ms`);
  await press(page, "Pause");
  await status(page, /Paused/);
  assert.ok((await counter(page, "steps")) > 20_000);
});

pageTest("clicks place and block queens, and a second click undoes one", async (page) => {
  await clickSquare(page, 8, [0, 3]);
  await clickSquare(page, 8, [2, 5]);
  await status(page, /no solution: the queens placed on 0,3 and 2,5 attack each other/);
  await clickSquare(page, 8, [2, 5]);
  await page.getByLabel("Block it").check();
  await clickSquare(page, 8, [1, 0]);
  await playAtFullSpeed(page);
  const { solution } = native("8 --strategy dfs --place 0,3 --block 1,0");
  assert.equal(await status(page, /Found/), `Found a solution: columns ${solution.join(" ")}.`);
  await press(page, "Clear");
  await playAtFullSpeed(page);
  await status(page, /0 4 7 5 2 6 1 3/);
});

pageTest("a click starts the knight, and an impossible start is proved so", async (page) => {
  await choose(page, "knight", 7);
  await clickSquare(page, 7, [0, 1]);
  await status(page, /Proved that there is no tour/);
  await clickSquare(page, 7, [3, 3]);
  await playAtFullSpeed(page);
  assert.equal(await status(page, /Found/), "Found a tour of all 49 squares.");
});

pageTest("the keyboard alone marks squares, steps and plays", async (page) => {
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "ArrowLeft", "ArrowLeft", "b", "s", "s"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await counter(page, "steps"), 2);
  await page.keyboard.type("+++++++++ ");
  const { solution } = native("8 --strategy dfs --place 0,2 --block 1,0");
  assert.equal(await status(page, /Found/), `Found a solution: columns ${solution.join(" ")}.`);
  await page.keyboard.press("r");
  assert.equal(await counter(page, "steps"), 0);
});

pageTest("the keys do the same whichever control was last clicked", async (page) => {
  await choose(page, "dfs", 20);
  for (const id of ["play", "step", "reset", "clear", "speed", "size", "seed", "tool-place", "search"]) {
    // A real click would open the list, which takes the keys until it is closed.
    if (id === "search") await page.locator("#search").focus();
    else await page.locator(`#${id}`).click();
    await page.keyboard.press("r");
    assert.equal(await counter(page, "steps"), 0, id);
    await page.keyboard.press(" ");
    await status(page, /Searching/);
    await page.keyboard.press(" ");
    await status(page, /Paused|Ready/);
    const speed = Number(await page.getByLabel("Speed").inputValue());
    const isTypedIn = id === "size" || id === "seed";
    await page.keyboard.type(isTypedIn ? "=" : "++-");
    await page.keyboard.press("ArrowDown");
    assert.match(await page.locator("#cursor").innerText(), /^row 1, column 0/, id);
    await page.keyboard.press("ArrowUp");
    const values = ["#speed", "#size", "#seed", "#search"].map((field) => page.locator(field).inputValue());
    assert.deepEqual(await Promise.all(values), [String(speed + 1), "20", "0", "dfs"], id);
    await page.keyboard.press("-");
  }
});

pageTest("a field that was reached by Tab keeps the arrows", async (page) => {
  await page.getByLabel("Seed").click();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByLabel("Size").inputValue(), "9");
});

pageTest("a search that uses no seed takes no notice of it", async (page) => {
  await page.getByLabel("Seed").fill("");
  await press(page, "Reset");
  await press(page, "Step");
  await page.getByLabel("Seed").fill("7");
  assert.equal(await counter(page, "steps"), 1);
});

pageTest("no mark is kept unseen, but for the moment in which a size is typed", async (page) => {
  const empty = await picture(page);
  await typeSize(page, "");
  await clickSquare(page, 8, [1, 1]);
  await typeSize(page, "8");
  assert.ok((await picture(page)) === empty, "a click on the refused board was recorded");
  await clickSquare(page, 8, [6, 6]);
  await typeSize(page, "4");
  await page.keyboard.press("Enter");
  await typeSize(page, "8");
  assert.ok((await picture(page)) === empty, "a hidden queen came back");

  await clickSquare(page, 8, [6, 6]);
  await clickSquare(page, 8, [7, 7]);
  await typeSize(page, "20");
  await status(page, /6,6 and 7,7/);
});

pageTest("marks outlast the deleting of digits", async (page) => {
  await typeSize(page, "12");
  await clickSquare(page, 12, [9, 9]);
  await clickSquare(page, 12, [11, 11]);
  await page.getByLabel("Size").press("End");
  for (const key of ["Backspace", "Backspace", "1", "6", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Size").inputValue(), "16");
  await status(page, /9,9 and 11,11/);
});

pageTest("a sign that is typed in a field goes there", async (page) => {
  await typeSize(page, "-5");
  await status(page, /size must be/);
  const values = ["#size", "#speed"].map((field) => page.locator(field).inputValue());
  assert.deepEqual(await Promise.all(values), ["-5", "3"]);
});

pageTest("B blocks the picked square from anywhere, and the screen names it", async (page) => {
  await page.keyboard.press("ArrowRight");
  await press(page, "Reset");
  await page.keyboard.press("b");
  assert.equal(await page.locator("#cursor").innerText(), "row 0, column 1, blocked");
  assert.equal(await page.locator("#cursor").evaluate((line) => getComputedStyle(line).opacity), "1");

  const ring = await page.locator("#board").evaluate((board) => {
    const { outlineWidth, outlineOffset } = getComputedStyle(board);
    return parseFloat(outlineWidth) + parseFloat(outlineOffset);
  });
  const [board, rows, columns] = await Promise.all(["#board", "#rows", "#columns"].map((id) => page.locator(id).boundingBox()));
  assert.ok(board && rows && columns && rows.x + rows.width <= board.x - ring && columns.y + columns.height <= board.y - ring);
});

pageTest("neither a double click nor a held Enter discards a search", async (page) => {
  await page.keyboard.type("sss");
  await page.locator("#board").dblclick();
  await status(page, /again to mark it/);
  await page.keyboard.press("ArrowRight");
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await status(page, /again to mark it/);
  assert.equal(await counter(page, "steps"), 3);
  await page.keyboard.press("Enter");
  await status(page, /Ready/);
});

pageTest("one click does not wipe a finished tour", async (page) => {
  await choose(page, "knight", 23);
  await playAtFullSpeed(page);
  await status(page, /is constructed/);
  await status(page, /Found/);
  await clickSquare(page, 23, [2, 2]);
  await status(page, /The search is over. Click 2,2 again/);
  assert.equal(await counter(page, "depth"), 529);
});

pageTest("all solutions go on after a pause", async (page) => {
  await press(page, "All solutions");
  await press(page, "Pause");
  await page.getByLabel("Speed").fill("12");
  await press(page, "Play");
  await status(page, /complete: 92 solutions/);
});

pageTest(
  "a phone shows the whole board and the result together",
  async (page) => {
    for (const [search, size] of /** @type {const} */ ([["dfs", 8], ["knight", 23]])) {
      await choose(page, search, size);
      await playAtFullSpeed(page);
      await status(page, /Found/);
      await page.evaluate(() => scrollTo(0, 0));
      const line = await page.getByRole("status").boundingBox();
      assert.ok(line && line.y + line.height <= 640, JSON.stringify(line));
    }
  },
  { viewport: { width: 360, height: 640 } },
);

pageTest("the board is numbered, and outlines the squares that a reason names", async (page) => {
  for (const ruler of ["#rows", "#columns"]) assert.equal(await page.locator(ruler).textContent(), "01234567");
  await clickSquare(page, 8, [2, 5]);
  await clickSquare(page, 8, [6, 1]);
  await status(page, /2,5 and 6,1/);
  assert.deepEqual(await outlined(page, 8), ["2,5", "6,1"]);
  await press(page, "Clear");
  await choose(page, "dfs", 2);
  await page.getByLabel("Block it").check();
  await clickSquare(page, 2, [1, 0]);
  await clickSquare(page, 2, [1, 1]);
  await status(page, /row 1/);
  assert.deepEqual(await outlined(page, 2), ["1,0", "1,1"]);
});

pageTest("a click in the middle of a search only pauses it, until it is repeated", async (page) => {
  await choose(page, "dfs", 30);
  await playAtFullSpeed(page);
  await page.locator("#steps").filter({ hasText: /,/ }).waitFor();
  await clickSquare(page, 30, [4, 4]);
  await clickSquare(page, 30, [5, 5]);
  await status(page, /Click 5,5 again/);
  assert.ok((await counter(page, "steps")) >= 1000);
  await clickSquare(page, 30, [5, 5]);
  await status(page, /Ready/);
  assert.equal(await page.locator("#cursor").innerText(), "row 5, column 5, placed");
});

test("no button is enabled if the module does not load", async () => {
  const page = await browser.newPage();
  await page.route("**/backtrail.wasm", (route) => route.fulfill({ body: "not a module" }));
  await page.goto(url);
  await status(page, /did not load/);
  assert.equal(await page.locator("button:enabled").count(), 0);
  await page.close();
});

pageTest(
  "text of twice the size fits a width of 360",
  async (page) => {
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    for (const search of ["dfs", "min-conflicts", "knight"]) {
      await choose(page, search, 12);
      await playAtFullSpeed(page);
      await status(page, /Found/);
      const overflowing = await page.evaluate(() =>
        [...document.querySelectorAll("html, .card, .card div, button")]
          .filter((part) => part.scrollWidth > part.clientWidth + 1)
          .map((part) => part.outerHTML.slice(0, 40)),
      );
      assert.deepEqual(overflowing, []);
    }
  },
  { viewport: { width: 360, height: 640 } },
);

pageTest("a bad size or seed gets a message, and a good one recovers", async (page) => {
  for (const size of ["", "0", "65", "2.5"]) {
    await typeSize(page, size);
    await status(page, /size must be a whole number from 1 to 64/);
  }
  await choose(page, "min-conflicts", 1);
  for (const seed of ["<b>x", "-1", "18446744073709551616"]) {
    await page.getByLabel("Seed").fill(seed);
    await status(page, /seed must be a whole number/);
  }
  await page.getByLabel("Seed").fill(" 5 ");
  await status(page, /columns 0\./);
});

pageTest(
  "a narrow screen shows the board and Play together, with no sideways scroll",
  async (page) => {
    await choose(page, "min-conflicts", 64);
    await playAtFullSpeed(page);
    await status(page, /Found/);
    const widths = await page.evaluate(() => (scrollTo(0, 0), [document.documentElement.scrollWidth, innerWidth]));
    assert.deepEqual(widths, [320, 320]);
    const [board, play] = [await page.locator("#board").boundingBox(), await page.locator("#play").boundingBox()];
    assert.ok(board && board.width > 280 && play && play.y + play.height < 568);
  },
  { viewport: { width: 320, height: 568 }, colorScheme: "dark" },
);

test("the server gives out the page's files and no others", async () => {
  assert.equal((await fetch(`${url}backtrail.wasm`)).headers.get("content-type"), "application/wasm");
  for (const path of ["Cargo.toml", "missing.js", "..%2Ftest%2Fbrowser.js"]) {
    assert.equal((await fetch(url + path)).status, 404, path);
  }
});
