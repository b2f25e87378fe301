// The scrubber, and under it the cards and layers of one size.

import { byID, element, percent } from "./elements.js";

const scrubber = byID("scrubber");
const tracks = byID("tracks");

export class Timeline {
  #player;

  constructor(player) {
    this.#player = player;
    scrubber.oninput = () => player.step(scrubber.valueAsNumber - player.frame);
    byID("play").onclick = () => player.setPlaying(!player.isPlaying);
    byID("previous-frame").onclick = () => player.step(-1);
    byID("next-frame").onclick = () => player.step(1);
    tracks.onpointerdown = (event) => {
      tracks.setPointerCapture(event.pointerId);
      this.#scrub(event);
    };
    tracks.onpointermove = (event) => tracks.hasPointerCapture(event.pointerId) && this.#scrub(event);
  }

  /** A layer's bar is stronger where it is at rest. */
  show(clip) {
    const length = this.#player.frameCount / this.#player.rate;
    const bar = (kind, start, end, label) => {
      const made = element("div", { className: `bar ${kind}` }, label);
      Object.assign(made.style, { left: percent(start, length), width: percent(end - start, length) });
      return made;
    };
    const track = (name, bars) =>
      element("div", { className: "track" }, element("span", { dir: "auto" }, name), element("div", { className: "lane" }, ...bars));

    const cards = clip.cards.map((card, index) => bar("card", card.start, card.end, `${index + 1}`));
    const layers = clip.layers.map((layer) =>
      track(layer.name, [bar("", layer.start, layer.end), bar("rest", layer.restStart, layer.restEnd)]),
    );
    tracks.replaceChildren(...(cards.length ? [track("Cards", cards)] : []), ...layers);
  }

  update() {
    const player = this.#player;
    Object.assign(scrubber, { max: player.frameCount - 1, value: player.frame });
    tracks.style.setProperty("--playhead", percent(player.frame, player.frameCount));
    Object.assign(byID("clock"), { value: `${player.time.toFixed(2)} s`, title: `Frame ${player.frame}` });
    byID("play").textContent = player.isPlaying ? "Pause" : "Play";
  }

  #scrub(event) {
    const lane = tracks.querySelector(".lane")?.getBoundingClientRect();
    if (!lane) return;
    const frame = Math.floor(((event.clientX - lane.left) / lane.width) * this.#player.frameCount);
    this.#player.step(frame - this.#player.frame);
  }
}
