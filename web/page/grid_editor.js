// A small matrix as a spreadsheet. It is a view of the setting `text`, as the library reads that.
import {Refusal, ask, isSameQuestion} from './api.js';
import {Asker} from './asker.js';
import {h, icon} from './dom.js';
import {bind, mark} from './fields.js';
import {fileBox} from './file_box.js';
import {TABLE_READING} from './form.js';
import {Grid, MOST_OPTIONS} from './grid.js';
import {LONGEST_EDITED, textBox} from './text_box.js';

/** @type {Record<string, number[]>} */
const MOVES = {ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};

/** @param {number} row @param {number} column */
function boxLabel(row, column) {
  if (row && column) return `Row ${row}, column ${column}`;
  return (
    (row && `Name of row ${row}`) || (column && `Name of column ${column}`) || 'Paste a whole table here'
  );
}

/**
 * As a spreadsheet copies its cells.
 * @param {string} text
 */
const blockOf = (text) =>
  text
    .replace(/[\r\n]+$/, '')
    .split(/\r\n?|\n/)
    .map((line) => line.split('\t').map((cell) => cell.trim()));

class GridEditor {
  /** @param {Form} form @param {string} label */
  constructor(form, label) {
    this.form = form;
    /** @type {Grid | undefined} */
    this.grid = undefined;
    /** @type {Question | undefined} the one whose text the grid holds */
    this.held = undefined;
    this.wantsText = false;
    this.element = h('div', {class: 'below editor'});
    this.asker = new Asker(form, this.element, () => this.settle());
    form.watch(this.element, () => this.update());
    const isGrid = () => this.grid && !this.wantsText;
    this.element.append(
      form.section(
        () => (isGrid() ? [this.grid, this.grid?.height, this.grid?.width] : [this.isUnknown()]),
        () =>
          this.grid && isGrid() ? this.table(this.grid) : !this.isUnknown() && textBox(form, 'text', label),
      ),
    );
    const byLine = form.placeOf;
    form.placeOf = (refusal) => (isGrid() && this.placeOf(refusal)) || byLine(refusal);
  }

  /** Whether it is too soon to say if the file has a grid. */
  isUnknown() {
    return !this.held && !this.wantsText;
  }

  question(text = this.form.value('text'), reading = TABLE_READING) {
    return {game: 'grid', settings: this.form.settingsFor([...reading, 'win-rates']), files: {text}};
  }

  update() {
    this.wantsText = this.wantsText || this.form.typing === 'text'; // it must not become a grid under the typist
    const question = this.question();
    this.asker.follow(question.files.text.length > LONGEST_EDITED ? new Refusal(413, {error: ''}) : question);
    if (this.asker.result instanceof Refusal) this.held = question;
    this.element.toggleAttribute('inert', Boolean(this.grid) && !this.wantsText && !this.isCurrent());
  }

  isCurrent() {
    return isSameQuestion(this.held, this.question());
  }

  // What the grid wrote itself stays as it was typed, even where the library would pass over a blank row.
  settle() {
    const {result} = this.asker;
    const data = /** @type {GridData | false} */ (!(result instanceof Refusal) && result?.data);
    const isSmall = this.grid && Math.max(this.grid.height, this.grid.width) <= MOST_OPTIONS;
    if (!isSmall || !this.isCurrent()) this.grid = data ? new Grid(data) : undefined;
    else if (data && data.isSound) this.grid?.learn(data);
    this.held = this.question();
    this.form.notify();
  }

  /** @param {(grid: Grid) => void} change */
  edit(change, typing = '') {
    if (!this.grid || !this.isCurrent()) return;
    // The first edit rewrites a file in the grid's own shape, so the file as it was goes on the shelf.
    const origin = this.grid.text === this.form.value('text') ? undefined : 'Edited';
    change(this.grid);
    const changes = this.grid.write();
    const settings = this.form.settingsFor([...TABLE_READING, 'win-rates'], changes);
    this.held = {game: 'grid', settings, files: {text: changes.text}};
    this.form.set(changes, typing, origin);
  }

  /** @param {Refusal} refusal */
  placeOf(refusal) {
    const [row, column] = (this.isCurrent() && this.grid?.find(refusal.data)) || [];
    if (!this.grid || row === undefined) return '';
    const names = [this.grid.cells[row][0].text, this.grid.cells[0][column].text];
    return row && column ? `“${names[0]}” against “${names[1]}”` : boxLabel(row, column);
  }

  /**
   * A table that has both sides' names is a new file. Any other block goes where it is pasted.
   * @param {number} row @param {number} column @param {ClipboardEvent} event
   */
  async paste(row, column, event) {
    const text = event.clipboardData?.getData('text') ?? '';
    if (!/[\t\n\r]/.test(text)) return;
    event.preventDefault();
    const block = blockOf(text);
    const isWhole = (row === 0 && column === 0 && /[\t,;\d]/.test(text)) || text.length > LONGEST_EDITED;
    /** @type {GridData | false} */
    const read = !isWhole && (await ask(this.question(text, [])).catch(() => ({data: false}))).data;
    const isNamed = read && read.isSound && read.rows.length > 0 && read.columns.length > 0;
    if (isWhole || isNamed || block.length > MOST_OPTIONS + 1 || block[0].length > MOST_OPTIONS + 1)
      this.form.setFile('text', text, 'Pasted');
    else this.edit((grid) => grid.put(row || Number(column === 0), column, block));
  }

  /** @param {number} row @param {number} column @param {KeyboardEvent} event */
  move(row, column, event) {
    const box = /** @type {HTMLInputElement} */ (event.target);
    const [down, across] = MOVES[event.key] ?? [0, 0];
    const isWithinText =
      across < 0 ? box.selectionStart !== 0 : across > 0 && box.selectionEnd !== box.value.length;
    if (!(down || across) || isWithinText || event.shiftKey || event.isComposing) return;
    const next = this.element.querySelector(`input[data-key="${row + down},${column + across}"]`);
    if (!(next instanceof HTMLInputElement)) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  /** @param {Grid} grid @param {number} row @param {number} column */
  box(grid, row, column) {
    const {form} = this;
    const key = `${row},${column}`;
    const cell = () => grid.cells[row]?.[column];
    const isFixed = grid.isFixed(row, column);
    const read = () => (isFixed ? '' : cell()?.text || (cell()?.implied ?? ''));
    const box = h('input', {
      'aria-label': boxLabel(row, column),
      'data-key': key,
      placeholder: isFixed ? (row ? '–' : 'paste') : grid.isChart && row > 0 && column > 0 && '?',
      onbeforeinput: (/** @type {Event} */ event) => isFixed && event.preventDefault(), // it is only to paste into
      onpaste: (/** @type {ClipboardEvent} */ event) => this.paste(row, column, event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.move(row, column, event),
    });
    bind(form, box, read, (text) => this.edit(() => grid.put(row, column, [[text]]), key));
    return form.watch(box, () => {
      const fault = form.refusal?.data.option === 'text' && form.refusal.data;
      mark(box, Boolean(fault && fault.line === cell()?.line && fault.column === cell()?.column));
      box.classList.toggle('implied', !cell()?.text);
      box.style.setProperty('--length', `${box.value.length}`);
    });
  }

  /** @param {Grid} grid */
  table(grid) {
    const remover = (/** @type {Side} */ side, /** @type {number} */ at) =>
      h(
        'td',
        {class: 'edge'},
        at > 0 &&
          (side === 'row' ? grid.height : grid.width) > 1 &&
          h(
            'button',
            {
              'aria-label': `Remove ${grid.isChart ? 'option' : side} ${at}`,
              'data-key': `remove ${side} ${at}`,
              onclick: () => this.edit(() => grid.remove(side, at)),
            },
            icon('cross'),
          ),
      );
    const adder = (/** @type {Side} */ side, /** @type {string} */ label) =>
      (side === 'row' ? grid.height : grid.width) < MOST_OPTIONS &&
      h('button', {'data-key': label, onclick: () => this.edit(() => grid.add(side))}, icon('plus'), label);
    const rows = grid.cells.map((row, i) =>
      h(
        'tr',
        {},
        row.map((_, j) => h(i && j ? 'td' : 'th', {}, this.box(grid, i, j))),
        remover('row', i),
      ),
    );
    const removers = grid.cells[0].map((_, j) => remover('column', j));
    return [
      h('div', {class: 'sheet'}, h('table', {}, rows, !grid.isChart && h('tr', {}, removers))),
      h(
        'div',
        {class: 'chips'},
        grid.isChart
          ? adder('row', 'Add an option')
          : [adder('row', 'Add a row'), adder('column', 'Add a column')],
      ),
    ];
  }
}

/** @param {Form} form @param {string} label @param {string} hint */
export function gridEditor(form, label, hint) {
  const editor = new GridEditor(form, label);
  const flip = () => {
    editor.wantsText = !editor.wantsText;
    form.typing = '';
    form.notify();
  };
  const actions = h('button', {class: 'button', onclick: flip});
  form.watch(actions, () => {
    actions.hidden = !editor.grid;
    actions.textContent = editor.wantsText ? 'As a grid' : 'As text';
  });
  return fileBox(form, {label, hint, editor: editor.element, actions});
}
