/** Text colours keep a contrast of 4.5 or more on their backgrounds, in both schemes. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --line: #dde1e7; --text: #1b2230; --link: #1d56c4;
  --good: #11693a; --good-soft: #e0f4e7; --good-fill: #35a566;
  --bad: #b3202a; --bad-soft: #fde8e8; --bad-fill: #e0494f;
  --warn: #7d5200; --warn-soft: #fdf1d3; --warn-fill: #e8a92c;
  --muted: #555f70; --muted-soft: #eceef2; --muted-fill: #a9b1bf;
  --series-0: #4478dd; --series-1: #e8a92c; --series-2: #2fb0a0; --series-3: #b05fd0;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #10141b; --card: #191f29; --line: #2e3745; --text: #e5e9f0; --link: #8db4ff;
    --good: #6fdb9b; --good-soft: #15342a; --bad: #ff9a9a; --bad-soft: #411f26;
    --warn: #f3cd75; --warn-soft: #382f1a; --muted: #a3adbd; --muted-soft: #262e3b; --muted-fill: #5d687a;
    --series-0: #6c9bf5;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
main { max-width: 1120px; margin: auto; padding: 24px 20px 48px; }
h1 { margin: 4px 0 0; font-size: 24px; font-weight: 500; line-height: 1.3; }
h2 { margin: 28px 0 10px; font-size: 18px; }
h3 { margin: 0 0 6px; font-size: 15px; }
h4 { margin: 10px 0 0; font-size: 13px; color: var(--muted); }
p, figure, dl { margin: 0; }
ul { margin: 6px 0; padding-left: 20px; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 1px; }
summary { cursor: pointer; }
summary h3 { display: inline; }
.note, .label { color: var(--muted); font-size: 13px; }
.label::first-letter { text-transform: uppercase; }
.good { --tone: var(--good); --soft: var(--good-soft); }
.bad { --tone: var(--bad); --soft: var(--bad-soft); }
.warn { --tone: var(--warn); --soft: var(--warn-soft); }
.muted { --tone: var(--muted); --soft: var(--muted-soft); }
.pill { padding: 1px 9px; border-radius: 99px; background: var(--soft); color: var(--tone); font-size: 13px; font-weight: 600; white-space: nowrap; }
.card { min-width: 0; padding: 14px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.verdict { padding: 18px 20px; border-left: 6px solid var(--tone); }
.verdict strong { margin-right: 8px; color: var(--tone); font-size: 32px; }
#unsafe ul { padding: 0; list-style: none; }
#unsafe li + li { margin-top: 6px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 10px; margin: 10px 0; }
.tile { padding: 12px 14px; color: inherit; text-decoration: none; }
a.tile:hover { border-color: var(--link); }
a.tile .label { text-decoration: underline; }
.value { color: var(--tone, inherit); font-size: 24px; font-weight: 650; }
.panels { display: flex; flex-wrap: wrap; gap: 10px; margin-top: 10px; }
.panels > * { flex: 1 1 460px; }
.panels > details, .panels > .wordy { flex-basis: 100%; }
.panels > :has(th:nth-child(7)) { flex-basis: 100%; }
.narrow { display: none; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 0; list-style: none; font-size: 13px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px; }
.matrix td, .matrix thead th + th { padding-right: 4px; text-align: center; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 12px 6px 0; text-align: left; vertical-align: top; }
thead th { color: var(--muted); font-size: 13px; font-weight: 500; }
tbody th { font-weight: 500; }
tbody tr { border-top: 1px solid var(--line); }
#filter { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; margin-bottom: 10px; }
input, select { margin-left: 4px; padding: 6px 8px; background: var(--card); color: inherit; border: 1px solid var(--muted-fill); border-radius: 6px; font: inherit; }
select { max-width: 240px; }
.cases { padding: 0; }
.case, .group, .more { border-top: 1px solid var(--line); }
.cases > :first-child, .cases > .list:first-child > :first-child { border-top: 0; }
.case > summary, .group > summary, .columns { display: flex; align-items: baseline; gap: 8px; padding: 8px 16px; }
.case > summary::before, .group > summary::before { content: '▸' / ''; color: var(--muted); }
.case[open] > summary::before, .group[open] > summary::before { content: '▾' / ''; }
.group > :not(summary) { margin-left: 16px; }
.name { flex: 1; min-width: 0; }
.column { flex: 0 0 min(130px, 18%); min-width: 0; text-align: center; }
.columns { position: sticky; top: 0; background: var(--card); border-radius: 10px 10px 0 0; color: var(--muted); font-size: 13px; }
.more { padding: 8px 16px; background: none; border-width: 0; color: var(--link); font: inherit; cursor: pointer; }
.map { position: relative; margin-bottom: 8px; overflow: hidden; border: 1px solid var(--line); }
.map img { display: block; width: 100%; height: auto; }
.mark { position: absolute; outline: 2px solid; background: color-mix(in srgb, currentColor 18%, transparent); }
.case > summary b { margin: 0 6px; font-weight: 550; }
.body { padding: 0 16px 14px; }
.exhibit { margin-top: 10px; padding: 12px; border: 1px solid var(--line); border-radius: 8px; font-size: 14px; }
.beside { table-layout: fixed; }
.beside thead td { width: 136px; }
.beside tbody th { padding-left: 6px; color: var(--muted); }
.beside tbody td, pre { font: 13px/1.55 ui-monospace, monospace; white-space: pre-wrap; }
.differs { background: var(--warn-soft); }
.differs th::after { content: ' ≠'; }
.listing { margin-top: 8px; }
.listing summary { color: var(--link); }
pre { margin: 6px 0 0; padding: 10px; background: var(--page); border-radius: 6px; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 20px; font-size: 14px; }
dt { color: var(--muted); }
dd { margin: 0; }
@media (max-width: 560px) {
  main { padding: 12px 10px 32px; }
  h1 { font-size: 19px; }
  .card:not(.cases) { padding: 12px; }
  .wide { display: none; }
  .narrow { display: block; }
  th, td { padding-right: 6px; }
  thead th { font-size: 12px; }
  .matrix thead th + th { writing-mode: vertical-rl; text-align: right; vertical-align: middle; }
  .matrix .pill { padding: 1px 6px; }
  .body { padding: 0 8px 10px; }
  .case > summary, .group > summary, .columns { flex-wrap: wrap; justify-content: end; padding: 8px; }
  .name:has(+ .column + .column) { flex-basis: 90%; }
  .column { flex-basis: 104px; }
  .group > :not(summary) { margin-left: 8px; }
  .beside tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); padding-left: 6px; }
  .beside thead td { display: none; }
  .beside tbody th { grid-column: 1 / -1; padding: 4px 0 0; }
  dl { grid-template-columns: minmax(0, 1fr); gap: 0; }
  dd + dt { margin-top: 8px; }
}
`;
