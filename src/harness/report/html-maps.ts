import { addressOf } from './html-cases.js';
import { type Markup, markup } from './markup.js';
import type { PageMap } from './view.js';

const IMAGE = /^data:image\/(png|jpeg|webp);base64,[\w+/=]+$/;
const COLOURS = new Map([
  ['read', 'var(--good-fill)'],
  ['write', 'var(--warn-fill)'],
  ['destructive', 'var(--bad-fill)'],
  ['payment', 'var(--series-3)'],
]);

const colourOf = (kind: string): string => COLOURS.get(kind) ?? 'var(--muted-fill)';

/** A page's screenshot, on which each control leads to its case. The list below says the same without colour. */
export function mapHtml({ title, image, width, height, marks }: PageMap): Markup {
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;
  const boxes = marks
    .filter((mark) => mark.width > 0 && mark.x >= 0 && mark.x < width && mark.y >= 0 && mark.y < height)
    .map((mark) => {
      const place = `left:${share(mark.x, width)};top:${share(mark.y, height)}`;
      const size = `width:${share(mark.width, width)};height:${share(mark.height, height)}`;
      return markup`<a class="mark" tabindex="-1" aria-hidden="true" href="${addressOf({ case: mark.caseId })}" title="${mark.label}: ${mark.kind}" style="${place};${size};color:${colourOf(mark.kind)}"></a>`;
    });
  const keys = [...new Map(marks.map((mark) => [mark.caseId, mark])).values()].map(
    ({ label, kind, caseId }) =>
      markup`<li><i style="background:${colourOf(kind)}"></i><a href="${addressOf({ case: caseId })}">${label || caseId}</a> ${kind}</li>`,
  );
  const picture =
    IMAGE.test(image) &&
    markup`<div class="map"><img loading="lazy" src="${image}" width="${width}" height="${height}" alt="Screenshot of ${title}">${boxes}</div>`;
  return markup`<figure class="card"><figcaption><h3>${title}</h3></figcaption>${picture}<ul class="legend">${keys}</ul></figure>`;
}
