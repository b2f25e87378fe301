// The sizes side by side, with what the switches lay over them.

import { byID, element, percent } from "./elements.js";

const stage = byID("stage");
const SMALLEST_SIDE = 40;

const isShown = (layer, time) => time >= layer.start - 1e-6 && time < layer.end - 1e-6;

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
  /** The same for each finding. Its layer is null if that is not known. */
  marks = [];
  scale = 1;
  #bitmap = null;

  constructor(name, onChoose) {
    this.name = name;
    this.figure.onclick = () => onChoose(name);
  }

  adopt(clip) {
    this.clip = clip;
    this.canvas.ariaLabel = clip.text;
    this.boxes = clip.layers.map((layer) => ({ layer, shape: box("layer", layer.box, clip, layer.id) }));
    const safeArea = clip.safeArea ? [box("safe", clip.safeArea, clip)] : [];
    this.guides.replaceChildren(...safeArea, ...this.boxes.map(({ shape }) => shape));
    this.mark([]);
  }

  mark(findings) {
    this.marks = findings.map((finding) => ({
      layer: this.#layerUnder(finding),
      shape: box("finding", finding.box, this.clip, finding.code),
    }));
    this.findings.replaceChildren(...this.marks.map(({ shape }) => shape));
  }

  /** Of the layers that hold the middle of the finding's box, the one nearest to it in size. */
  #layerUnder({ box: [x, y, width, height], time }) {
    const holds = ({ box: [left, top, across, down] }) =>
      Math.abs(x + width / 2 - left - across / 2) <= across / 2 && Math.abs(y + height / 2 - top - down / 2) <= down / 2;
    const misfit = (layer) => Math.abs(layer.box[2] - width) + Math.abs(layer.box[3] - height);
    const candidates = this.clip.layers.filter((layer) => holds(layer) && (time == null || isShown(layer, time)));
    return candidates.sort((first, second) => misfit(first) - misfit(second))[0] ?? null;
  }

  showBoxesAt(time) {
    for (const { layer, shape } of [...this.boxes, ...this.marks]) shape.hidden = layer !== null && !isShown(layer, time);
  }

  /** It keeps the bitmap, to draw it again at another size. */
  draw(bitmap = this.#bitmap) {
    if (bitmap !== this.#bitmap) this.#bitmap?.close();
    this.#bitmap = bitmap;
    const { width, height } = this.canvas;
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    // The browser's own shrinking of a canvas would make small text ragged.
    context.imageSmoothingQuality = "high";
    if (bitmap) context.drawImage(bitmap, 0, 0, width, height);
  }

  /** It takes about the area of a square with this side, and is never enlarged. */
  fit(side) {
    const { width, height } = this.clip;
    if (byID("show-real-size").checked) return this.#resize(1);
    const limits = [(stage.clientWidth - 40) / width, (stage.clientHeight - 66) / height];
    this.#resize(Math.min(1, ...limits, side / Math.sqrt(width * height), (1.3 * side) / height));
  }

  #resize(scale) {
    const { width, height } = this.clip;
    this.scale = scale;
    Object.assign(this.frame.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
    this.caption.textContent = this.scale < 1 ? `${this.name} · ${Math.round(100 * this.scale)}%` : this.name;
  }

  /** Gives the canvas the pixels of its place on the screen. */
  sharpen() {
    const density = Math.min(1, this.scale * devicePixelRatio);
    this.canvas.width = Math.ceil(this.clip.width * density);
    this.canvas.height = Math.ceil(this.clip.height * density);
    this.draw();
  }
}

export class Stage {
  #screens = new Map();
  #viewID = null;
  #dimensions = "";
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    new ResizeObserver(() => this.#fit()).observe(stage);
    byID("show-real-size").onchange = () => this.#fit();
  }

  /** `bitmaps` are for the view's clips, and null where nothing has changed. */
  show(view, bitmaps, time) {
    if (view.id !== this.#viewID) this.#adopt(view);
    view.clips.forEach((clip, index) => {
      const screen = this.#screens.get(clip.size);
      if (bitmaps[index]) screen.draw(bitmaps[index]);
      screen.showBoxesAt(time);
    });
    Object.assign(stage.dataset, { view: view.id, time: time.toFixed(3) });
  }

  choose(name) {
    for (const screen of this.#screens.values()) screen.figure.classList.toggle("chosen", screen.name === name);
  }

  markFindings(findings) {
    for (const screen of this.#screens.values()) {
      const own = findings.filter((finding) => finding.size === screen.name && finding.box && !finding.trial);
      screen.mark(own);
      screen.showBoxesAt(Number(stage.dataset.time));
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
    // Fitting takes longer than all the rest of an edit, and most edits leave the sizes alone.
    const dimensions = [...screens.values()].map(({ clip }) => `${clip.width}x${clip.height}`).join();
    if (!areInPlace || dimensions !== this.#dimensions) this.#fit();
    this.#dimensions = dimensions;
  }

  /** The large sizes shrink until all are seen at once. */
  #fit() {
    let small = SMALLEST_SIDE;
    let large = Math.max(stage.clientWidth, stage.clientHeight);
    if (!this.#fitsAt(large)) {
      while (large > 1.02 * small) {
        const middle = Math.sqrt(small * large);
        if (this.#fitsAt(middle)) small = middle;
        else large = middle;
      }
      this.#fitsAt(small);
    }
    for (const screen of this.#screens.values()) screen.sharpen();
  }

  /** Lays the sizes out, and says whether that needs no scrolling. */
  #fitsAt(side) {
    for (const screen of this.#screens.values()) screen.fit(side);
    return byID("show-real-size").checked || stage.scrollHeight <= stage.clientHeight;
  }
}
