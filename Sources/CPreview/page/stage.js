// The sizes side by side, with what the switches lay over them.

import { byID, element, percent } from "./elements.js";

const stage = byID("stage");

function box(kind, [x, y, width, height], clip, label) {
  const made = element("div", { className: `box ${kind}` }, label && element("span", {}, label));
  Object.assign(made.style, {
    left: percent(x, clip.width),
    top: percent(y, clip.height),
    width: percent(width, clip.width),
    height: percent(height, clip.height),
  });
  return made;
}

/** One size. It outlives views, so that its last good picture stays. */
class Screen {
  canvas = element("canvas", { role: "img", width: 0, height: 0 });
  guides = element("div");
  findings = element("div");
  frame = element("div", {}, this.canvas, this.guides, this.findings);
  caption = element("button");
  figure = element("figure", {}, this.frame, element("figcaption", {}, this.caption));
  /** Each layer's box with its time. */
  boxes = [];

  constructor(name, onChoose) {
    this.name = name;
    this.figure.onclick = () => onChoose(name);
  }

  adopt(clip) {
    this.clip = clip;
    Object.assign(this.canvas, { width: clip.width, height: clip.height, ariaLabel: clip.text });
    this.boxes = clip.layers.map((layer) => ({ layer, shape: box("layer", layer.box, clip, layer.id) }));
    const safeArea = clip.safeArea ? [box("safe", clip.safeArea, clip)] : [];
    this.guides.replaceChildren(...safeArea, ...this.boxes.map(({ shape }) => shape));
    this.findings.replaceChildren();
  }

  draw(bitmap) {
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
  }

  fit(longestSide) {
    const { width, height } = this.canvas;
    const scale = Math.min(1, (stage.clientWidth - 40) / width, (2.4 * longestSide) / width, longestSide / height);
    Object.assign(this.frame.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    this.caption.textContent = scale < 1 ? `${this.name} · ${Math.round(100 * scale)}%` : this.name;
  }
}

export class Stage {
  #screens = new Map();
  #viewID = null;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    new ResizeObserver(() => this.#fit()).observe(stage);
  }

  /** `bitmaps` are for the view's clips, and null where nothing has changed. */
  show(view, bitmaps, time) {
    if (view.id !== this.#viewID) this.#adopt(view);
    view.clips.forEach((clip, index) => {
      const screen = this.#screens.get(clip.size);
      if (bitmaps[index]) screen.draw(bitmaps[index]);
      for (const { layer, shape } of screen.boxes) shape.hidden = time < layer.start - 1e-6 || time >= layer.end - 1e-6;
    });
    Object.assign(stage.dataset, { view: view.id, time: time.toFixed(3) });
  }

  choose(name) {
    for (const screen of this.#screens.values()) screen.figure.classList.toggle("chosen", screen.name === name);
  }

  markFindings(findings) {
    for (const screen of this.#screens.values()) {
      const own = findings.filter((finding) => finding.size === screen.name && finding.box && !finding.trial);
      screen.findings.replaceChildren(...own.map((finding) => box("finding", finding.box, screen.clip, finding.code)));
    }
  }

  /** A size that has failed keeps its last picture, dimmed. */
  #adopt(view) {
    const screens = new Map();
    for (const name of view.sizes) {
      const clip = view.clips.find((clip) => clip.size === name);
      const screen = this.#screens.get(name) ?? (clip && new Screen(name, this.#onChoose));
      if (!screen) continue;
      if (clip) screen.adopt(clip);
      screen.figure.classList.toggle("stale", !clip);
      screens.set(name, screen);
    }
    this.#screens = screens;
    this.#viewID = view.id;
    const figures = [...screens.values()].map((screen) => screen.figure);
    const areInPlace = figures.length === stage.children.length && figures.every((one, index) => one === stage.children[index]);
    if (!areInPlace) stage.replaceChildren(...figures);
    this.#fit();
  }

  /** The large sizes shrink until all are seen at once. */
  #fit() {
    for (let side = stage.clientHeight - 66; side > 40; side *= 0.94) {
      for (const screen of this.#screens.values()) screen.fit(side);
      if (stage.scrollHeight <= stage.clientHeight) break;
    }
  }
}
