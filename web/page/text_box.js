// A file as text, with its lines numbered and the one at fault marked.
import {aside, h, range} from './dom.js';
import {bind} from './fields.js';
import {counted} from './words.js';

/** A browser takes seconds to lay out a box with much more. */
export const LONGEST_EDITED = 200000;
const MOST_LINES_EDITED = 5000;
const LINES_SHOWN = 8;

/** @param {string} text */
const isTooLong = (text) => text.length > LONGEST_EDITED || text.split('\n').length > MOST_LINES_EDITED;

/** @param {Form} form @param {string} name */
const lineAtFault = ({refusal}, name) => (refusal?.data.option === name && refusal.data.line) || 0;

/** @param {number} first @param {number} last @param {number} marked */
function numbers(first, last, marked) {
  const column = (/** @type {number} */ from, /** @type {number} */ to) =>
    range(from, to)
      .map((line) => `${line}\n`)
      .join('');
  if (marked < first || marked > last) return column(first, last);
  return [column(first, marked - 1), h('mark', {}, `${marked}`), '\n', column(marked + 1, last)];
}

/** @param {string} text @param {number} line from 1 */
function startOf(text, line) {
  let at = 0;
  for (let passed = 1; passed < line && text.includes('\n', at); ++passed) at = text.indexOf('\n', at) + 1;
  return at;
}

/** @param {Form} form @param {string} name @param {string} label */
function editor(form, name, label) {
  const box = h('textarea', {class: 'file', rows: 8, wrap: 'off', 'aria-label': label, 'data-key': name});
  bind(
    form,
    box,
    () => form.value(name),
    (text) => form.setFile(name, text),
  );
  box.addEventListener('paste', (event) => {
    const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (!pasted || (before + after !== '' && !isTooLong(pasted))) return;
    event.preventDefault();
    form.setFile(name, before + pasted + after, 'Pasted');
  });
  const lines = () => form.value(name).split('\n').length;
  const gutter = h(
    'pre',
    {class: 'gutter', 'aria-hidden': 'true'},
    form.section(
      () => [lines(), lineAtFault(form, name)],
      () => {
        const marked = lineAtFault(form, name);
        requestAnimationFrame(() => {
          if (document.activeElement !== box && marked)
            box.scrollTop = (box.scrollHeight * (marked - 3)) / lines();
          gutter.scrollTop = box.scrollTop;
        });
        return numbers(1, lines(), marked);
      },
    ),
  );
  box.addEventListener('scroll', () => {
    gutter.scrollTop = box.scrollTop;
  });
  return h('div', {class: 'lined'}, gutter, box);
}

/**
 * A few lines of a long file: its first, or those around a fault.
 * @param {Form} form @param {string} name
 */
function excerpt(form, name) {
  const [text, marked] = [form.value(name), lineAtFault(form, name)];
  const first = Math.max(1, marked - 3);
  const lines = text
    .slice(startOf(text, first), startOf(text, first + LINES_SHOWN) || undefined)
    .split('\n', LINES_SHOWN);
  return [
    h(
      'div',
      {class: 'lined'},
      h('pre', {class: 'gutter', 'aria-hidden': 'true'}, numbers(first, first + lines.length - 1, marked)),
      h('pre', {class: 'file', tabindex: 0}, lines.map((line) => line.slice(0, 300)).join('\n')),
    ),
    aside(
      `All ${counted(text.length, 'character')} are used, but they are too many to edit here. `,
      h('button', {class: 'link', onclick: () => form.setFile(name, '', '')}, 'Put the file aside'),
    ),
  ];
}

/** @param {Form} form @param {string} name of the setting @param {string} label */
export function textBox(form, name, label) {
  const isLong = () => isTooLong(form.value(name));
  return form.section(
    () => (isLong() ? [form.value(name), lineAtFault(form, name)] : []),
    () => (isLong() ? excerpt(form, name) : editor(form, name, label)),
  );
}
