// A small matrix as a grid of boxes. It is only a view of the setting `text`, which the server reads.
import {bind, toggle} from './controls.js';
import {h, icon} from './dom.js';
import {fileBox, textBox} from './file_box.js';

const LARGEST = 13;

/**
 * The cells of a plain, small table, or nothing if the text is any other.
 * @param {string} text
 */
function cellsOf(text) {
  const separator = text.includes('\t') ? '\t' : ',';
  const rows = text
    .replace(/[\r\n]+$/, '')
    .split(/\r?\n/)
    .map((line) => line.split(separator));
  const fits = (/** @type {number} */ size) => size >= 2 && size <= LARGEST;
  const isPlain = !/["[{;#]/.test(text) && rows.every((row) => row.length === rows[0].length);
  return isPlain && fits(rows.length) && fits(rows[0].length) ? rows : undefined;
}

/** @param {string[][]} rows */
function textOf(rows) {
  const separator = rows.flat().some((cell) => cell.includes(',')) ? '\t' : ',';
  return rows.map((row) => row.join(separator)).join('\n');
}

/** @param {Form} form */
function grid(form) {
  const cells = () => cellsOf(form.value('text')) ?? [];
  const isChart = () => form.value('win-rates') === 'true';
  const box = (/** @type {number} */ row, /** @type {number} */ column) => {
    const label =
      row && column
        ? `Row ${row}, column ${column}`
        : (row && `Start of row ${row}`) || (column && `Top of column ${column}`) || 'Corner';
    return bind(
      form,
      h('input', {'aria-label': label, class: row && column ? '' : 'name'}),
      () => cells()[row]?.[column] ?? '',
      (text) => {
        const rows = cells();
        rows[row][column] = text;
        if (isChart() && !(row && column) && rows[column]?.[row] !== undefined) rows[column][row] = text;
        form.set({text: textOf(rows)}, `${row},${column}`);
      },
    );
  };
  const resize = (/** @type {number} */ down, /** @type {number} */ across) => {
    const rows = cells();
    const cell = (/** @type {number} */ row, /** @type {number} */ column) =>
      rows[row]?.[column] ?? (row && column ? (isChart() ? '50%' : '0') : `Option ${row + column}`);
    const size = (/** @type {number} */ length) => ({length: Math.max(2, Math.min(LARGEST, length))});
    form.set({
      text: textOf(
        Array.from(size(rows.length + down), (_, row) =>
          Array.from(size(rows[0].length + across), (__, column) => cell(row, column)),
        ),
      ),
    });
  };
  const sizer = (/** @type {string} */ label, /** @type {number} */ down, /** @type {number} */ across) =>
    h(
      'div',
      {class: 'stepper'},
      [-1, 1].map((by) => [
        by > 0 && h('span', {}, label),
        h(
          'button',
          {
            'aria-label': `${label}: one ${by > 0 ? 'more' : 'fewer'}`,
            'data-key': label + by,
            onclick: () => resize(by * down, by * across),
          },
          icon(by > 0 ? 'plus' : 'minus'),
        ),
      ]),
    );
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData('text') ?? '';
    if (!text.trim().includes('\n')) return;
    event.preventDefault();
    form.set({text});
  };
  return [
    h(
      'div',
      {class: 'scroller'},
      h(
        'div',
        {class: 'sheet', onpaste, '--columns': cells()[0].length},
        cells().map((cellsOfRow, row) => cellsOfRow.map((_, column) => box(row, column))),
      ),
    ),
    h(
      'div',
      {class: 'actions'},
      isChart() ? sizer('Options', 1, 1) : [sizer('Rows', 1, 0), sizer('Columns', 0, 1)],
    ),
  ];
}

/** @param {Form} form @param {string} label @param {string} hint */
export function gridEditor(form, label, hint) {
  let wantsText = false;
  const shape = () => {
    wantsText = wantsText || form.typing === 'text'; // the box must not turn into a grid under the typist
    const rows = wantsText ? undefined : cellsOf(form.value('text'));
    return rows && [rows.length, rows[0].length];
  };
  const asText = toggle(
    form,
    () => !shape(),
    () => {
      wantsText = Boolean(shape());
      form.show(form.settings);
    },
    'As text',
  );
  asText.className = 'button';
  return fileBox(
    form,
    label,
    hint,
    form.section(shape, () => (shape() ? grid(form) : textBox(form, label))),
    asText,
  );
}
