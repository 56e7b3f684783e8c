// The viewer's one style sheet. It is adopted by the shadow root, which a strict CSP allows.
export const STYLES = /* CSS */ `
:host { all: initial; display: block; height: 520px; color: inherit; container-type: inline-size; }
@media (max-width: 620px) { :host { height: 640px; } }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; min-width: 0; }

.viewer {
  --paper: #fff; --shade: #f5f6f8; --line: #d9dde3; --ink: #1c2128; --faint: #59626e;
  --accent: #2f56c4; --chosen: #e2e9fc; --bad: #b3261e;
  --mono: 12px ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  color-scheme: light; display: flex; height: 100%; overflow: hidden; direction: ltr;
  border: 1px solid var(--line); border-radius: 8px; background: var(--paper); color: var(--ink);
  font: 12px/1.4 system-ui, sans-serif; accent-color: var(--accent);
}
.dark {
  --paper: #16191e; --shade: #1f232a; --line: #363c46; --ink: #e4e7ec; --faint: #a0a9b6;
  --accent: #93b1ff; --chosen: #283554; --bad: #ff9b93; color-scheme: dark;
}

h1, h2, p, pre, dl, dd { margin: 0; }
h1, h2 { font-size: 14px; font-weight: 600; }
h1, h2, .name, .detail, .readout, .note span, summary, .figures > *, .drawer, [role=row] > * {
  overflow: hidden; text-overflow: ellipsis; white-space: pre;
}
button, select, input { font: inherit; color: inherit; margin: 0; }
button, select, [type=search], [type=number] {
  height: 24px; padding: 0 8px; border: 1px solid var(--line); border-radius: 5px;
  background: var(--paper);
}
button { flex: none; min-width: 26px; cursor: pointer; }
button:hover:enabled, .pages [aria-pressed=true] { background: var(--chosen); }
button:disabled { cursor: default; opacity: 0.55; transition: opacity 0s 0.3s; }
fieldset { margin: 0; padding: 0; border: 0; }
select { max-width: 180px; padding: 0 2px; }
[type=number] { width: 72px; padding-right: 2px; }
label { display: flex; align-items: center; gap: 5px; color: var(--faint); white-space: nowrap; }
label > *, .slider > * { color: var(--ink); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

aside {
  flex: none; display: flex; flex-direction: column; width: clamp(200px, 28%, 420px);
  border-right: 1px solid var(--line); background: var(--shade);
}
h1 { flex: none; padding: 10px 10px 0; }
.filter { display: flex; gap: 4px; padding: 8px; }
.filter input { flex: 1; }
.scroller { flex: 1; min-height: 0; contain: strict; scrollbar-width: thin; }
.window { position: sticky; top: 0; left: 0; overflow: hidden; }
.drawer { display: none; }
.members { flex: 1; display: flex; flex-direction: column; min-height: 0; }
.member, .overview [role=option] { height: 40px; cursor: pointer; user-select: none; }
.member {
  position: relative; display: grid; grid-template: 1fr 1fr / auto 1fr auto;
  padding: 3px 10px 3px calc(10px + var(--indent, 0px));
}
.member[aria-expanded]::before, .drawer::before { content: '▸'; color: var(--faint); }
.member[aria-expanded]::before { position: absolute; top: 3px; left: calc(var(--indent) - 2px); }
.member[aria-expanded=true]::before, .drawer[aria-expanded=true]::before { content: '▾'; }
.member:hover, [role=option]:hover, [aria-selected=true] { background: var(--chosen); }
.member[aria-selected=true] { box-shadow: inset 3px 0 var(--accent); }
:focus-visible #current { outline: 1px dotted var(--accent); outline-offset: -3px; }
.member input { grid-area: 1 / 1 / 3; align-self: center; margin-right: 8px; }
.name { font-weight: 600; }
.member .name { grid-area: 1 / 2 / 2 / 4; }
.member:has(.flag) .name { grid-column: 2; }
.flag { grid-area: 1 / 3; text-align: right; font-size: 11px; font-weight: 600; }
.size { grid-area: 2 / 3; padding-left: 6px; }
.member .detail { grid-area: 2 / 2; }
.detail, .size, .totals { color: var(--faint); font-size: 11px; }
.bad, .flag { color: var(--bad); }
.pages { display: flex; gap: 4px; padding: 6px 8px 0; border-top: 1px solid var(--line); }
.pages button { flex: 1; }
.totals { padding: 5px 10px 6px; }
summary { cursor: pointer; }
.invitation { margin: auto; display: grid; gap: 10px; justify-items: center; color: var(--faint); }
.dragged-over { border-color: var(--accent); outline: 2px dashed var(--accent); outline-offset: -8px; }

.figures {
  flex: none; display: grid; grid-template-columns: 1.9fr repeat(4, 1fr) repeat(2, 0.8fr);
  column-gap: 6px; align-content: center; padding: 0 12px; border-bottom: 1px solid var(--line);
}
.figures > * { text-align: right; font-variant-numeric: tabular-nums; }
.figures > :first-child, .figures .detail, .figures .why { text-align: left; }
.figures .name, .figures .why { grid-column: 1 / -1; }
.figures .bad:not(.why) { font-weight: 600; }
.figures button { height: 30px; padding: 0; border: 0; border-radius: 0; color: var(--faint); }
.figures [aria-description] { color: var(--accent); }
.figures [aria-description=ascending]::before { content: '↑ ' / ''; }
.figures [aria-description=descending]::before { content: '↓ ' / ''; }

.main, .area { flex: 1; position: relative; min-height: 0; }
.panel, .stage, .stage > * { position: absolute; inset: 0; }
.area { min-height: 220px; }
.panel { display: flex; flex-direction: column; overflow: hidden auto; scrollbar-width: thin; }
.covered { visibility: hidden; }
header, .toolbar, footer { display: flex; align-items: center; gap: 6px 12px; padding: 0 12px; }
header { flex: none; align-items: start; padding-top: 10px; }
.title { flex: 1; display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 12px; }
.facts, .note, .kind, .preview, dt, .value p { color: var(--faint); }
.tab-bar {
  flex: none; display: flex; flex-wrap: wrap-reverse; align-items: center; justify-content: space-between;
  border-bottom: 1px solid var(--line);
}
.tabs { display: flex; overflow-x: auto; min-height: 10px; padding: 0 4px; }
.finder { padding: 4px 12px; }
.finder::before { content: 'Go to'; }
.lone button { display: none; }
.exports { flex: none; }
.remark { color: var(--accent); }
.tabs button { height: 30px; border: 0; border-radius: 0; color: var(--faint); }
.tabs [aria-pressed=true] { color: var(--accent); box-shadow: inset 0 -2px var(--accent); }
.exports, .buttons, .finder { display: flex; align-items: center; gap: 4px; }
.exports:not(:empty)::before { content: 'Save'; }
.exports::before, .finder::before { flex: none; margin-right: 2px; color: var(--faint); }
.exports > *, .finder button, footer button { height: 22px; padding: 0 6px; font-size: 11px; }
.buttons { flex: none; }
.buttons:empty { display: none; }
.toolbar { flex-wrap: wrap; flex: none; padding-block: 6px; }
.toolbar:not(:empty) + .sliders { padding-top: 0; }
.toolbar:empty { display: none; }
.slider { flex: 1 1 210px; display: flex; align-items: center; gap: 6px; color: var(--faint); white-space: nowrap; }
.slider [type=range] { flex: 1; }
.toolbar [type=search] { flex: 0 1 260px; }
.stage { overflow: hidden; background: var(--paper); }
.stale { opacity: 0.3; transition: opacity 0s 0.3s; }
footer { flex: none; height: 30px; border-top: 1px solid var(--line); background: var(--shade); }
.readout { flex: 0 1 auto; font: var(--mono); }
.note.sampled:has(button) { flex: 1 0 auto; max-width: 70%; color: var(--ink); }
.note { flex: 1; display: flex; justify-content: end; align-items: center; gap: 8px; overflow: hidden; }

.activity > * {
  position: absolute; top: 12px; left: 50%; translate: -50%; display: flex; align-items: center;
  flex-wrap: wrap; gap: 6px 10px; width: max-content; max-width: calc(100% - 24px); padding: 8px 12px;
  border: 1px solid var(--line); border-radius: 8px; background: var(--paper);
  box-shadow: 0 2px 8px #0002;
}
.activity p { overflow-wrap: anywhere; }
.activity .error { border-color: var(--bad); color: var(--bad); }
.error button { color: var(--ink); }
.running { animation: wait 0.3s step-end; }
.area .running { inset: auto auto 4px 4px; translate: none; padding: 2px 2px 2px 8px; }
.area progress { width: 80px; }
@keyframes wait { from { visibility: hidden; } }

.figure > * { position: absolute; }
.figure svg { width: 100%; height: 100%; color: var(--faint); pointer-events: none; }
.figure text { fill: currentColor; font: 11px system-ui, sans-serif; }
.frame, .bar { outline: 1px solid var(--line); }
.frame { cursor: crosshair; }
.figure:focus .frame { touch-action: none; }
.thumbnails { cursor: pointer; outline: none; }
.cursor { box-shadow: 0 0 0 1px #fffc, 0 0 0 2px #000a; pointer-events: none; }
.histogram { display: flex; flex-direction: column; }
.histogram .figure { flex: 1; position: relative; }
.statistics { display: flex; flex-wrap: wrap; gap: 4px 24px; padding: 4px 12px 0; }
dd { font: var(--mono); }

[role=row] { display: flex; font: var(--mono); line-height: 23px; }
[role=row] > * {
  flex: none; height: 24px; padding: 0 8px; text-align: right;
  border: solid var(--line); border-width: 0 1px 1px 0;
}
[role=row] > .words { text-align: left; }
[role=columnheader], [role=rowheader] { background: var(--shade); color: var(--faint); }
.panel:has(.toolbar:not(:empty)) [role=columnheader] { border-top-width: 1px; }
#cursor { background: var(--chosen); box-shadow: inset 0 0 0 1px var(--accent); }

.value { display: grid; overflow: auto; padding: 16px; }
.value > * { margin: auto; }
.value output { font: var(--mono); font-size: 28px; white-space: pre-wrap; overflow-wrap: anywhere; }
.value .long { font-size: 13px; }
.tree { overflow: auto; padding: 8px 12px; font: var(--mono); line-height: 24px; }
.tree details > :not(summary) { margin-left: 18px; }
.tree button { height: 21px; line-height: 1; color: var(--accent); }
.tree pre { font: inherit; line-height: 1.5; white-space: pre-wrap; overflow-wrap: anywhere; }
.leaf { padding-left: 13px; white-space: pre-wrap; overflow-wrap: anywhere; }
.key:not(:empty)::after { content: ': '; }
.key { font-weight: 600; }
.preview { margin-left: 12px; }
[open] > summary > .preview { display: none; }

@container (max-width: 620px) {
  .viewer { position: relative; flex-direction: column; }
  aside { width: auto; border: solid var(--line); border-width: 0 0 1px; }
  h1, .drawer[aria-expanded=false] + .members, .figures > :is(.mean, .detail) { display: none; }
  .drawer { display: block; height: 36px; padding: 0 12px; border: 0; background: none; font-weight: 600; text-align: left; }
  .drawer::before { margin-right: 6px; }
  .members { position: absolute; inset: 36px 0 0; z-index: 1; background: var(--shade); }
  .figures { grid-template-columns: repeat(5, 1fr); }
  .figures > button:first-child { display: none; }
  header { flex-wrap: wrap; row-gap: 2px; }
  .title { flex-basis: 140px; }
  .tabs button { padding: 0 6px; }
  .toolbar:not(.sliders) { flex-wrap: nowrap; overflow-x: auto; scrollbar-width: thin; }
  .toolbar:not(.sliders) > * { flex: none; }
  footer { flex-wrap: wrap; height: 54px; row-gap: 0; align-content: space-evenly; }
  .readout { flex: 1 1 0; min-height: 22px; line-height: 22px; }
  .note, .note.sampled:has(button) { order: 1; flex: 0 0 100%; max-width: none; height: 22px; justify-content: space-between; font-size: 11px; }
}
`;
