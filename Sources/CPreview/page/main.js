// Joins the parts of the page: what is chosen goes to the server, and its view goes to the parts.

import { VariableFields, offerEffects } from "./controls.js";
import { byID, element } from "./elements.js";
import { clearFindings, listFindings, showErrors } from "./findings.js";
import { Player } from "./player.js";
import * as server from "./server.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

const GONE = 410;
/** Checking waits this many milliseconds, so that it never holds up the next edit's picture. */
const CHECK_DELAY = 250;

const choice = { row: 1, variables: new Map(), effect: "", parameters: new Map() };
/** The newest view, and the newest that has a picture. */
let latest = null;
let drawn = null;
let chosenSize = null;
let checkTimer = 0;
let isComposing = false;
let isOutdated = false;

const stage = new Stage(chooseSize);
const fields = new VariableFields(choice.variables, refresh);
const player = new Player({
  onMove: () => timeline.update(),
  onPictures(view, bitmaps, time) {
    stage.show(view, bitmaps, time);
    if (view === drawn) return;
    drawn = view;
    chooseSize(chosenSize);
  },
  onError(error) {
    timeline.update();
    if (error.status === GONE) refresh();
    else showErrors([{ summary: error.message }]);
  },
});
const timeline = new Timeline(player);

const say = (text) => (byID("status").textContent = text);

function chooseSize(name) {
  const clip = drawn?.clips.find((clip) => clip.size === name) ?? drawn?.clips[0];
  if (!clip) return;
  chosenSize = name;
  stage.choose(clip.size);
  timeline.show(clip);
  const words = clip.command.split(/(?<= )/).map((word) => element("span", {}, word));
  byID("command").replaceChildren(...words);
}

/** One request is under way at a time, and the newest choice is sent next. */
async function refresh() {
  isOutdated = true;
  if (isComposing) return;
  isComposing = true;
  clearTimeout(checkTimer);
  while (isOutdated) {
    isOutdated = false;
    const variables = Object.fromEntries(choice.variables);
    const parameters = Object.fromEntries(choice.parameters);
    try {
      present(await server.compose({ ...choice, variables, parameters }));
    } catch (error) {
      showErrors([{ summary: error.message }]);
    }
  }
  isComposing = false;
  checkTimer = setTimeout(check, CHECK_DELAY, latest);
}

function present(view) {
  latest = view;
  document.title = `${view.subject} · textfx`;
  byID("subject").textContent = view.subject;
  showErrors(view.errors);
  if (view.variables) fields.show(view.variables);
  if (view.rowCount) {
    byID("rows").hidden = false;
    byID("row-count").textContent = `of ${view.rowCount}`;
    if (!isOutdated) choice.row = view.row;
    Object.assign(byID("row"), { max: view.rowCount, value: choice.row });
  }
  if (view.clips.length) player.load(view);
}

async function check(view) {
  const report = await server.findings(view?.id).catch(() => null);
  if (view !== latest) return;
  if (!report) return clearFindings();
  stage.markFindings(report.findings);
  listFindings(report, ({ size, time }) => {
    chooseSize(size);
    if (time != null) player.step(Math.round(time * player.rate) - player.frame);
  });
}

// Rows

function goToRow(row) {
  if (!latest?.rowCount || !Number.isInteger(row)) return;
  choice.row = Math.max(1, Math.min(row, latest.rowCount));
  // What was typed would hide the row's own values.
  choice.variables.clear();
  say("");
  refresh();
}

/** The server searches for a moment at a time. Going to another row ends the search. */
async function goToFlaggedRow() {
  const start = choice.row;
  const total = latest?.rowCount ?? 0;
  for (let searched = 0; searched < total && choice.row === start; ) {
    say(`Checked ${searched} of ${total} rows…`);
    const result = await server.searchRows(start + searched + 1, total - searched);
    if (result.row) return goToRow(result.row);
    searched += result.searched;
  }
  if (total && choice.row === start) say("No row has findings.");
}

byID("row").onchange = () => goToRow(byID("row").valueAsNumber);
byID("previous-row").onclick = () => goToRow(choice.row - 1);
byID("next-row").onclick = () => goToRow(choice.row + 1);
byID("next-flagged").onclick = goToFlaggedRow;
byID("copy").onclick = () => navigator.clipboard.writeText(byID("command").textContent);

// Keys

const stride = (event) => (event.shiftKey ? Math.round(player.rate) : 1);
const keys = {
  " ": () => player.setPlaying(!player.isPlaying),
  ArrowLeft: (event) => player.step(-stride(event)),
  ArrowRight: (event) => player.step(stride(event)),
  Home: () => player.step(-player.frameCount),
  End: () => player.step(player.frameCount),
  "[": () => goToRow(choice.row - 1),
  "]": () => goToRow(choice.row + 1),
  n: goToFlaggedRow,
  b: () => byID("show-boxes").click(),
  s: () => byID("show-safe-area").click(),
  f: () => byID("show-findings").click(),
  r: () => byID("show-real-size").click(),
  c: () => byID("show-checkerboard").click(),
};

document.onkeydown = (event) => {
  const focus = event.target;
  if (event.key === "Escape") return focus.blur?.();
  const isTyping = focus.matches("textarea, select, #row, .fields input");
  const isPressing = event.key === " " && focus.matches("button, [type=checkbox]");
  if (isTyping || isPressing || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key](event);
};

// Files

async function watch() {
  let generation = latest?.generation ?? 0;
  for (;;) {
    try {
      const next = await server.nextChange(generation);
      if (next.generation !== generation) refresh();
      generation = next.generation;
    } catch {
      return say("The preview has stopped.");
    }
  }
}

await refresh();
watch();
offerEffects(await server.effects(), choice, refresh);
