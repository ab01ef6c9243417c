import { fonts } from 'js-pixel-fonts';
import { PNG } from 'pngjs';
import type { Desktop } from '../ui/desktop.js';
import type { UiElement } from '../ui/element.js';
import type { ElementType } from '../ui/element-types.js';
import { intersect, isEmpty, type Rect, rect, SCREEN } from '../ui/geometry.js';
import { layersOf } from '../ui/hit-test.js';

type Color = number;

const COLORS = { desktop: 0x3b6a8f, border: 0x9a9a9a, text: 0x1c1c1c, faint: 0xa4a4a4, selected: 0xb4d2fa };
const FILLS: Partial<Record<ElementType, Color>> = {
  Window: 0xececec,
  Sheet: 0xf7f7f7,
  MenuBar: 0xf4f4f4,
  Menu: 0xf9f9f9,
  Button: 0xdadde3,
  Slider: 0xcfcfcf,
  ScrollView: 0xffffff,
  TextField: 0xffffff,
  SecureTextField: 0xffffff,
};
const FONT = { dot: 2, height: 14, line: 20 };
const { glyphs } = fonts.sevenPlus;

const whole = ({ x, y, width, height }: Rect): Rect =>
  rect(Math.ceil(x), Math.ceil(y), Math.floor(width), Math.floor(height));

/** A part of the screen, in points, held as `scale` pixels to the point. */
class Canvas {
  private readonly pixels: Buffer;

  constructor(
    private readonly area: Rect,
    private readonly scale: number,
  ) {
    this.pixels = Buffer.alloc(area.width * area.height * scale * scale * 3);
  }

  fill(frame: Rect, clip: Rect, color: Color): void {
    const shown = whole(intersect(frame, clip));
    if (isEmpty(shown)) return;
    const { area, scale } = this;
    const rgb = Buffer.from([color >> 16, (color >> 8) & 255, color & 255]);
    for (let row = 0; row < shown.height * scale; row++) {
      const start = (((shown.y - area.y) * scale + row) * area.width + shown.x - area.x) * scale * 3;
      this.pixels.fill(rgb, start, start + shown.width * scale * 3);
    }
  }

  /** Wraps at the right edge of `frame`. */
  write(text: string, frame: Rect, clip: Rect, color: Color): void {
    let { x, y } = frame;
    for (const character of text.replaceAll('•', '*').replaceAll('…', '...')) {
      const { pixels = [], offset = 0 } = glyphs[character] ?? glyphs['?'] ?? {};
      const width = ((pixels[0]?.length ?? 0) + 1) * FONT.dot;
      if (character === '\n' || x + width > frame.x + frame.width) [x, y] = [frame.x, y + FONT.line];
      if (y >= clip.y + clip.height) return;
      if (character === '\n') continue;
      for (const [row, dots] of pixels.entries()) {
        for (const [column, dot] of dots.entries()) {
          if (dot)
            this.fill(rect(x + column * FONT.dot, y + (row + offset) * FONT.dot, FONT.dot, FONT.dot), clip, color);
        }
      }
      x += width;
    }
  }

  toPng(): Buffer {
    const image = { width: this.area.width * this.scale, height: this.area.height * this.scale, data: this.pixels };
    const rgb = { colorType: 2, inputColorType: 2, inputHasAlpha: false } as const;
    return PNG.sync.write(image as PNG, { ...rgb, filterType: 0, deflateLevel: 1, deflateStrategy: 0 });
  }
}

function captionOf(element: UiElement): string {
  if (element.type === 'CheckBox') return `[${element.value ? 'x' : '  '}] ${element.title}`;
  return element.shownValue || element.title || element.placeholder || (element.type === 'Button' ? element.label : '');
}

function captionFrame({ type, frame: { x, y, width, height } }: UiElement): Rect {
  if (type === 'Window') return rect(x + 76, y + 7, width, height);
  return type === 'TextView'
    ? rect(x + 6, y + 6, width - 12, height)
    : rect(x + 6, y + Math.floor((height - FONT.height) / 2), SCREEN.width, height);
}

function paint(canvas: Canvas, element: UiElement, outerClip: Rect): void {
  const { frame, type } = element;
  const clip = intersect(frame, outerClip);
  if (isEmpty(clip)) return;
  const fill = FILLS[type];
  if (fill !== undefined) {
    canvas.fill(frame, clip, COLORS.border);
    canvas.fill(rect(frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2), clip, fill);
  }
  if (element.selected) canvas.fill(frame, clip, COLORS.selected);
  const faint = !element.responds || element.buffer?.text === '';
  canvas.write(captionOf(element), captionFrame(element), clip, faint ? COLORS.faint : COLORS.text);
  // An open menu is a layer of its own.
  for (const child of element.children) if (child.type !== 'Menu') paint(canvas, child, clip);
}

/** A base64 PNG of `area`, drawn from the trees of the running apps. */
export function drawScreen(desktop: Desktop, area: Rect, scale: number): string {
  const canvas = new Canvas(area, scale);
  canvas.fill(area, area, COLORS.desktop);
  for (const layer of layersOf(desktop).reverse()) paint(canvas, layer, area);
  return canvas.toPng().toString('base64');
}
