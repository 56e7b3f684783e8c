// The converter page: keeps the user's inputs, and joins the list, the form and the plan.
/** @import { ConvertReport, FormatInfo } from '../index.js' */
/** @import { Row } from './input.js' */
import { groupFiles } from '../index.js';
import { Conversion, outputName } from './conversion.js';
import { fill, page } from './dom.js';
import { InputCard } from './input-card.js';
import { Input, pathOf } from './input.js';
import { List } from './list.js';
import { watchForFiles } from './picking.js';
import { showPlan } from './plan.js';
import { isSaving, save, say, startSaving } from './saving.js';
import { readSettings, resetSettings, startSettings, suggestSettings } from './settings.js';
import { counted, explain, shown, someOf } from './wording.js';

/** How many files are opened at a time. */
const CONCURRENCY = 16;

/** @type {Map<Input, InputCard>} */
const inputs = new Map();
const list = new List({ onChange: update, onView: preview });
/** What Save would do, and its dry run. @type {{ conversion: Conversion, plan: Promise<ConvertReport | undefined>, stop: AbortController } | undefined} */
let current;
/** Drops are taken in turn. */
let adding = Promise.resolve();

const readable = () => [...inputs.keys()].filter(({ error }) => !error);

/** @type {(conversion: Conversion, format: FormatInfo, misnamed: Row[]) => string | undefined} */
function objectionTo({ names }, format, [misnamed]) {
  if (!readable().length) return 'There is nothing to save yet.';
  if (!names.size) return 'Tick the arrays to save.';
  // A table can be made of several columns.
  if (names.size > 1 && !format.named && format.name !== 'text')
    return 'This format holds one array. Tick just one, or choose another format.';
  if (!misnamed) return undefined;
  const name = names.get(misnamed);
  return name
    ? `Two arrays are named “${shown(name)}”. Rename or untick one.`
    : 'An array needs a name.';
}

/** Follows any change to the ticks, the names or the settings. */
function update() {
  current?.stop.abort();
  const settings = readSettings(readable());
  const conversion = new Conversion([...inputs.keys()], settings);
  const { misnamed, names } = conversion;
  const stop = new AbortController();
  list.update(settings.prefix, new Set(misnamed));
  page.save.textContent = names.size ? `Save ${counted(names.size, 'array')}` : 'Save';
  page.plan.ariaBusy = 'true';
  page.save.ariaDisabled = 'false';
  say('');

  async function rehearse() {
    /** @type {{ text?: string, row?: Row }} */
    let problem = { text: objectionTo(conversion, settings.format, misnamed) };
    const report = problem.text
      ? undefined
      : await conversion
          .run(undefined, stop)
          .catch((error) => void (problem = conversion.blame(error)));
    if (stop.signal.aborted) return undefined;
    page.plan.ariaBusy = 'false';
    page.plan.hidden = !report;
    page.save.ariaDisabled = `${!report}`;
    if (report) showPlan(report, [...inputs.keys()], !!settings.options.compress);
    else say(`${problem.text}`, names.size ? 'failed' : undefined, problem.row);
    return report;
  }
  current = { conversion, stop, plan: rehearse() };
}

/** Follows any change to the inputs or their arrays. */
function refresh() {
  page.welcome.hidden = inputs.size > 0;
  page.work.hidden = !inputs.size;
  if (!inputs.size) resetSettings();
  suggestSettings(readable());
  list.show(readable().flatMap(({ rows }) => rows));
  update();
}

/** @param {Input} input */
function forget(input) {
  inputs.get(input)?.element.remove();
  inputs.delete(input);
}

/** @param {Input[]} unwanted */
function remove(unwanted) {
  unwanted.forEach(forget);
  fill(page.passedOver);
  if (!inputs.size) page.filter.value = '';
  refresh();
  (inputs.size ? page.add : page.welcome.querySelector('button')).focus();
}

/**
 * Ticks a checkpoint's weights alone, and keeps a file's names apart from those that are taken.
 * @type {(input: Input, taken: Set<string>) => void}
 */
function admit(input, taken) {
  const { weightsPrefix = '', rows } = input;
  for (const row of rows) row.isTicked &&= row.name.startsWith(weightsPrefix);
  const names = () =>
    rows.filter((row) => row.isTicked).map((row) => outputName(row, weightsPrefix));
  if (!input.isBare && names().some((name) => taken.has(name))) input.namePrefix = `${input.stem}.`;
  for (const name of names()) taken.add(name);
  const card = new InputCard(input, { onChange: refresh, onRemove: () => remove([input]) });
  inputs.set(input, card);
  page.inputs.append(card.element);
}

/** @param {File} file */
const identityOf = (file) => `${file.size} ${file.lastModified} ${pathOf(file)}`;

/** @param {File[]} added */
async function add(added) {
  const known = new Set([...inputs.keys()].flatMap(({ files }) => files.map(identityOf)));
  const fresh = added.filter((file) => !known.has(identityOf(file)));
  if (!fresh.length) return;
  const incomplete = [...inputs.keys()].filter((input) => input.mayBeIncomplete);
  const files = [...incomplete.flatMap((input) => input.files), ...fresh];
  const found = (await groupFiles(files)).map((group) => new Input(group));
  // A model that is opened again keeps its ticks and names.
  for (const input of found)
    input.rows = incomplete.find(({ label }) => label === input.label)?.rows ?? [];
  for (let start = 0; start < found.length; start += CONCURRENCY)
    await Promise.all(found.slice(start, start + CONCURRENCY).map((input) => input.open()));

  incomplete.forEach(forget);
  const named = [...(current?.conversion.names ?? [])].filter(([row]) => inputs.has(row.input));
  const taken = new Set(named.map(([, name]) => name));
  for (const input of found) admit(input, taken);
  const used = new Set(found.flatMap((input) => input.files));
  const unused = files.filter((file) => !used.has(file)).map(pathOf);
  fill(page.passedOver, unused.length ? `Passed over: ${someOf(unused)}` : '');
  page.passedOver.title = unused.map(shown).join('\n');
  const wasWelcome = page.work.hidden;
  refresh();
  if (!inputs.size) throw new Error(`no arrays were found in ${someOf(unused)}`);
  if (wasWelcome) page.save.focus({ preventScroll: true });
}

/** @param {Row} row */
async function preview({ input: { source, read, label }, name }) {
  await import('../viewer/index.js');
  page.viewer.show(source, { name, read, label });
  page.preview.showModal();
}

watchForFiles((files) => {
  if (isSaving()) return;
  adding = adding.then(async () => {
    fill(page.notice, 'Reading…');
    try {
      await add(await files);
      fill(page.notice);
    } catch (error) {
      fill(page.notice, explain(error));
    }
  });
});
startSettings(update);
startSaving(update);
page.clear.onclick = () => remove([...inputs.keys()]);
page.closePreview.onclick = () => page.preview.close();
// With no source, the viewer lets go of the file.
page.preview.onclose = () => page.viewer.show(undefined);
page.form.onsubmit = async (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  await adding;
  const wanted = current;
  const plan = await wanted?.plan;
  if (wanted && plan && !isSaving())
    save(wanted.conversion, plan, event.submitter === page.download);
};
