// Where a file is typed, pasted, dropped or opened. Its text is the setting `text`.
import {Refusal} from './api.js';
import {bind} from './controls.js';
import {h, icon, newId} from './dom.js';

const LARGEST_MIB = 16;

/**
 * In the encodings that the command line reads.
 * @param {Uint8Array} bytes
 */
function decoded(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** @param {Form} form @param {string} label */
export function textBox(form, label) {
  const box = h('textarea', {class: 'file', rows: 8, wrap: 'off', 'aria-label': label});
  return bind(
    form,
    box,
    () => form.value('text'),
    (text) => form.set({text}, 'text'),
  );
}

/**
 * @param {Form} form @param {string} label @param {string} hint
 * @param {Child} editor @param {Child} [actions] beside the button that opens a file
 */
export function fileBox(form, label, hint, editor = textBox(form, label), actions = null) {
  const load = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    if (file.size > LARGEST_MIB << 20)
      form.blame(new Refusal(`${file.name} is past the limit of ${LARGEST_MIB} MiB`, 413));
    else form.set({text: decoded(new Uint8Array(await file.arrayBuffer())), at: ''});
  };
  const id = newId();
  const picker = h('input', {id, type: 'file', class: 'unseen'});
  picker.addEventListener('change', () =>
    load(picker.files?.[0]).then(() => {
      picker.value = '';
    }),
  );
  const field = form.field(
    'text',
    h(
      'div',
      {class: 'below'},
      h('div', {}, h('span', {class: 'label'}, label), h('small', {}, hint)),
      editor,
      h(
        'div',
        {class: 'actions'},
        actions,
        picker,
        h('label', {for: id, class: 'button'}, icon('open'), 'Open a file'),
      ),
    ),
  );
  field.addEventListener('dragover', (event) => event.preventDefault());
  field.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    load(event.dataTransfer.files[0]);
  });
  return field;
}
