// Where a file is typed, pasted, dropped or opened. Its text is a setting.
import {Refusal, asRefusal, textOf} from './api.js';
import {h, icon, newId} from './dom.js';
import {field, group} from './fields.js';
import {isSample, samples} from './samples.js';
import {keyName, shelfOf, unpacked} from './store.js';
import {textBox} from './text_box.js';
import {counted} from './words.js';

const LARGEST_MIB = 16;

/**
 * No answer stands while a file is being opened, or after it is refused.
 * @param {Form} form @param {string} name @param {File | undefined} file
 */
async function open(form, name, file) {
  if (!file) return;
  form.hinder('opening');
  const text =
    file.size > LARGEST_MIB << 20
      ? new Refusal(413, {error: `it is past the limit of ${LARGEST_MIB} MiB; use the command line`})
      : await textOf(file).catch(asRefusal);
  if (typeof text === 'string') return form.setFile(name, text, file.name);
  const headline = `${file.name} could not be opened`;
  form.hinder(new Refusal(400, {...text.data, option: name, line: undefined, headline}));
}

/**
 * The question with its files, or else a request for the first that is missing.
 * @param {Form} form @param {Question} question @param {Settings} prompts what to say of each file, by its setting
 */
export function withFiles(form, question, prompts) {
  const names = Object.keys(prompts);
  const missing = names.find((name) => !form.value(name));
  if (!missing)
    return {...question, files: Object.fromEntries(names.map((name) => [name, form.value(name)]))};
  const error = form.settings[keyName(missing)]
    ? 'its file was too long to come with the link; ask for it, and open it here'
    : 'type or paste it, or open a file';
  return new Refusal(400, {error, headline: prompts[missing], option: missing, isPrompt: true});
}

/**
 * The files that examples, links and other files have replaced on this screen.
 * @param {Form} form
 */
function shelf(form) {
  const restore = async (/** @type {Settings} */ settings, /** @type {string} */ name) =>
    form.replace(await unpacked(settings), name);
  const when = (/** @type {number} */ time) =>
    new Date(time).toLocaleString('en', {month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit'});
  const chips = () =>
    shelfOf(form.screen).map(({settings, name, time}) =>
      h(
        'button',
        {onclick: () => restore(settings, name)},
        [name, settings.text && counted(settings.text.length, 'character'), when(time)]
          .filter(Boolean)
          .join(', '),
      ),
    );
  return form.section(
    () => (form.typing ? [] : [form.settings]),
    () =>
      shelfOf(form.screen).length > 0 && [
        h('small', {}, 'Your earlier work'),
        group('Your earlier work', 'chips', chips()),
      ],
  );
}

/** @param {Form} form @param {Settings} labels of some samples */
export const examples = (form, labels) =>
  h(
    'div',
    {class: 'below'},
    h('small', {}, 'Examples'),
    group(
      'Examples',
      'chips',
      Object.entries(labels).map(([sample, label]) =>
        h('button', {onclick: () => form.replace({text: samples[sample]}, '')}, label),
      ),
    ),
  );

/**
 * @param {Form} form
 * @param {{label: string, hint: string, name?: string, editor?: Child, actions?: Child}} box `actions` stand
 *     beside the button that opens a file
 */
export function fileBox(form, {label, hint, name = 'text', editor = textBox(form, name, label), actions}) {
  const id = newId();
  const picker = h('input', {id, type: 'file', class: 'unseen'});
  picker.addEventListener('change', () => {
    open(form, name, picker.files?.[0]);
    picker.value = '';
  });
  const badge = h('span', {class: 'badge'});
  form.watch(badge, () => {
    badge.textContent = isSample(form.value(name)) ? 'sample' : '';
  });
  const place = field(
    form,
    name,
    h(
      'div',
      {class: 'below'},
      h('div', {}, h('strong', {class: 'label'}, label), badge, h('small', {}, hint)),
      editor,
    ),
  );
  const opener = h('label', {for: id, class: 'button'}, icon('open'), 'Open a file');
  const box = h(
    'div',
    {class: 'below'},
    place,
    h('div', {class: 'actions'}, actions, picker, opener),
    name === 'text' && shelf(form),
  );
  box.addEventListener('dragover', (event) => event.preventDefault());
  box.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(form, name, event.dataTransfer.files[0]);
  });
  return box;
}
