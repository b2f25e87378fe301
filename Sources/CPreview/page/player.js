// Keeps the time, and has all sizes show it together.

import * as server from "./server.js";

export class Player {
  frame = 0;
  isPlaying = false;
  #view = null;
  #stamps = [];
  /** The view and frame that are on screen. */
  #shown = "";
  #isFetching = false;
  #startedAt = 0;
  #listener;

  /** `listener` has `onMove()`, `onPictures(view, bitmaps, time)` and `onError(error)`. */
  constructor(listener) {
    this.#listener = listener;
  }

  get rate() {
    return this.#view?.rate ?? 30;
  }

  get frameCount() {
    return this.#view?.frameCount ?? 1;
  }

  get time() {
    return this.frame / this.rate;
  }

  /** The first view opens at rest. Later ones keep the time. */
  load(view) {
    const time = this.#view ? this.time : view.restTime;
    this.#view = view;
    this.#stamps = [];
    this.seek(Math.floor(time * view.rate + 1e-6));
  }

  seek(frame) {
    this.#go(Math.max(0, Math.min(frame, this.frameCount - 1)));
    this.#startedAt = performance.now() - 1000 * this.time;
  }

  step(frames) {
    this.setPlaying(false);
    this.seek(this.frame + frames);
  }

  setPlaying(isPlaying) {
    const starts = isPlaying && !this.isPlaying;
    this.isPlaying = isPlaying;
    this.seek(this.frame);
    if (starts) this.#tick();
  }

  /** Frames that come too slowly are skipped, so that the speed is true. */
  #tick() {
    if (!this.isPlaying) return;
    const seconds = (performance.now() - this.#startedAt) / 1000;
    this.#go(Math.floor(seconds * this.rate + 1e-6) % this.frameCount);
    requestAnimationFrame(() => this.#tick());
  }

  #go(frame) {
    this.frame = frame;
    this.#listener.onMove();
    this.#catchUp();
  }

  async #catchUp() {
    const view = this.#view;
    const wanted = `${view?.id}/${this.frame}`;
    if (!view || this.#isFetching || wanted === this.#shown) return;
    this.#isFetching = true;
    this.#shown = wanted;
    try {
      const time = this.time;
      const pictures = await server.frames(view.id, time, this.#stamps);
      const decode = ({ file }) => (file.size ? createImageBitmap(file, { colorSpaceConversion: "none" }) : null);
      const bitmaps = await Promise.all(pictures.map(decode));
      if (view === this.#view) {
        this.#stamps = pictures.map((picture) => picture.stamp);
        this.#listener.onPictures(view, bitmaps, time);
      } else {
        for (const bitmap of bitmaps) bitmap?.close();
      }
    } catch (error) {
      if (view === this.#view) {
        this.isPlaying = false;
        this.#listener.onError(error);
      }
    }
    this.#isFetching = false;
    this.#catchUp();
  }
}
