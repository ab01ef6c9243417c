import pixelFonts from 'js-pixel-fonts';
import { PNG } from 'pngjs';
import type { Frame } from '../backend/backend.js';
import { invalid } from '../contract/error.js';
import { intersect, isEmpty } from './geometry.js';

type Colour = readonly [red: number, green: number, blue: number, alpha: number];

const MARK: Colour = [200, 0, 90, 255];
const INK: Colour = [255, 255, 255, 255];
/** Around a tag's text, in points. */
const PADDING = 2;

/** A screenshot, addressed in screen points. A Retina display has several pixels to a point. */
export class Picture {
  readonly #image: PNG;
  readonly #tags: Frame[] = [];
  readonly #scale: number;

  constructor(png: Buffer, screen: Frame) {
    this.#image = PNG.sync.read(png);
    this.#scale = this.#image.width / screen.width;
  }

  outline({ x, y, width, height }: Frame): void {
    for (const edge of [y, y + height - 1]) this.#fill({ x, y: edge, width, height: 1 }, MARK);
    for (const edge of [x, x + width - 1]) this.#fill({ x: edge, y, width: 1, height }, MARK);
  }

  /** Writes a tag on a frame, no further left than `leftmost`. */
  tag(frame: Frame, text: string, leftmost: number): void {
    const rows = pixelFonts.renderPixels(text, pixelFonts.fonts.sevenPlus);
    const width = Math.max(...rows.map((row) => row.length)) + 2 * PADDING;
    const place = this.#freePlace(frame, width, rows.length + 2 * PADDING, leftmost);
    const { x, y } = place;
    this.#tags.push(place);
    this.#fill(place, MARK);
    for (const [down, row] of rows.entries()) {
      for (const [across, lit] of row.entries()) {
        if (lit) this.#fill({ x: x + PADDING + across, y: y + PADDING + down, width: 1, height: 1 }, INK);
      }
    }
  }

  /** The whole picture or a region of it, as a PNG. */
  encode(region?: Frame): Buffer {
    if (!region) return PNG.sync.write(this.#image);
    const { x, y, width, height } = this.#pixels(region);
    if (width < Math.floor(region.width * this.#scale) || height < Math.floor(region.height * this.#scale)) {
      const size = `${this.#image.width / this.#scale} by ${this.#image.height / this.#scale}`;
      throw invalid(`The region reaches outside the main display, which is ${size} points.`);
    }
    const cropped = new PNG({ width, height });
    PNG.bitblt(this.#image, cropped, x, y, width, height, 0, 0);
    return PNG.sync.write(cropped);
  }

  /** The top right corner hides the least of a title. Tags never overlap, since half a ref reads as another. */
  #freePlace(frame: Frame, width: number, height: number, leftmost: number): Frame {
    for (let { y } = frame; ; y += height + 1) {
      const free = [frame.x + frame.width - width, frame.x]
        .map((x) => ({ x: Math.max(leftmost, x), y, width, height }))
        .find((place) => this.#tags.every((other) => isEmpty(intersect(place, other))));
      if (free) return free;
    }
  }

  #pixels({ x, y, width, height }: Frame): Frame {
    const scaled = (points: number): number => Math.round(points * this.#scale);
    const whole = { x: 0, y: 0, width: this.#image.width, height: this.#image.height };
    return intersect({ x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) }, whole);
  }

  #fill(frame: Frame, colour: Colour): void {
    const area = this.#pixels(frame);
    if (isEmpty(area)) return;
    for (let row = area.y; row < area.y + area.height; row++) {
      const start = (row * this.#image.width + area.x) * colour.length;
      this.#image.data.fill(Uint8Array.from(colour), start, start + area.width * colour.length);
    }
  }
}
