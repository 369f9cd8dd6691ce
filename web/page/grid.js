// A matrix as a sheet of texts, whose row 0 and column 0 are the names. The library reads files; this only
// writes one, in the plainest shape.

export const MOST_OPTIONS = 30;

/** @param {string} text @returns {GridCell} */
const cellOf = (text) => ({text, line: 0, column: 0});

/** @param {string} text */
const quoted = (text) => (/[",;|#\t[{]|^\s/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/**
 * What a number above 1 is out of would depend on a chart's other cells.
 * @param {string} text
 */
const isBare = (text) => Number(text.replace(',', '.')) > 1;

export class Grid {
  /** @param {GridData} data as the library read it */
  constructor({isChart, rows, columns, cells}) {
    this.isChart = isChart;
    /** @param {GridCell[]} own @param {GridCell[]} other @param {number} at */
    const name = (own, other, at) => own[at] ?? cellOf((isChart && other[at]?.text) || `${at + 1}`);
    this.cells = [
      [cellOf(''), ...cells[0].map((_, j) => name(columns, rows, j))],
      ...cells.map((row, i) => [name(rows, columns, i), ...row]),
    ];
  }

  get height() {
    return this.cells.length - 1;
  }

  get width() {
    return this.cells[0].length - 1;
  }

  /**
   * No option plays itself in a chart, and the corner names nothing.
   * @param {number} row @param {number} column
   */
  isFixed(row, column) {
    return row === column && (this.isChart || row === 0);
  }

  /**
   * Puts in a block of texts, and grows to hold it. In a chart, a name goes to both sides, and a rate leaves its
   * mirror blank, which the library takes for the rest of 100%.
   * @param {number} top @param {number} left @param {string[][]} block
   */
  put(top, left, block) {
    const places = block.flatMap((line, i) =>
      line.map((text, j) => ({row: top + i, column: left + j, text})),
    );
    for (const {row, column} of places) {
      while (this.height < row) this.add('row');
      while (this.width < column) this.add('column');
    }
    const free = places.filter(({row, column}) => !this.isFixed(row, column));
    for (const {row, column, text} of this.isChart ? free : [])
      this.cells[column][row] = cellOf(row && column ? '' : text);
    for (const {row, column, text} of free) this.cells[row][column] = cellOf(text);
    // They are percentages, unless two mirrors are there to show what they are out of.
    const bare = this.cells.flatMap((line, i) =>
      line.flatMap((cell, j) =>
        this.isChart && i && j && isBare(cell.text) ? [[cell, this.cells[j][i]]] : [],
      ),
    );
    if (bare.every(([, mirror]) => !isBare(mirror.text))) for (const [cell] of bare) cell.text += '%';
  }

  /** @param {Side} side */
  add(side) {
    const taken = [...this.cells[0], ...this.cells.map((row) => row[0])].map(({text}) => text);
    let number = (side === 'row' ? this.height : this.width) + 1;
    const word = this.isChart ? 'Option' : {row: 'Row', column: 'Column'}[side];
    while (taken.includes(`${word} ${number}`)) ++number;
    const fresh = (/** @type {number} */ at) =>
      cellOf(at === 0 ? `${word} ${number}` : this.isChart ? '' : '0');
    if (this.isChart || side === 'column') this.cells.forEach((row, i) => row.push(fresh(i)));
    if (this.isChart || side === 'row') this.cells.push(this.cells[0].map((_, j) => fresh(j)));
  }

  /** @param {Side} side @param {number} at */
  remove(side, at) {
    if (this.isChart || side === 'row') this.cells.splice(at, 1);
    if (this.isChart || side === 'column') this.cells.forEach((row) => row.splice(at, 1));
  }

  /**
   * Takes the mirrors' rates from the library's reading of what this wrote.
   * @param {GridData} data
   */
  learn({cells}) {
    for (const {line, column, implied} of cells.flat()) {
      const cell = this.cells[line - 1]?.[column - 1];
      if (cell) cell.implied = implied;
    }
  }

  /** The file, in the plainest shape. */
  get text() {
    const lines = this.cells.map((row, i) =>
      row.map(({text}, j) => (i > 0 && this.isFixed(i, j) ? '-' : quoted(text))).join(','),
    );
    return `${lines.join('\n')}\n`;
  }

  /**
   * The file, and the settings that leave it one reading. From now on, each cell's place is in that file.
   * @returns {Settings}
   */
  write() {
    this.cells.forEach((row, i) =>
      row.forEach((cell, j) => Object.assign(cell, {line: i + 1, column: j + 1})),
    );
    return {
      text: this.text,
      shape: this.isChart ? 'chart' : 'payoffs',
      header: '',
      names: '',
      'summary-rows': '0',
      'summary-columns': '0',
    };
  }

  /**
   * The row and the column of a place in the file.
   * @param {{line?: number, column?: number}} place
   */
  find({line, column}) {
    const found = this.cells.flatMap((row, i) =>
      row.flatMap((cell, j) => (cell.line === line && cell.column === column ? [[i, j]] : [])),
    );
    return found.length === 1 ? found[0] : undefined;
  }
}
