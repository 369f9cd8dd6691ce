// Ways to show chances. Each has its numbers in words too, so none relies on colour.
import {fill, h} from './dom.js';
import {amount, approx, chance, isZero, percent} from './figures.js';
import {spoken} from './words.js';

/**
 * The first few of a long list, and more on demand.
 * @template Item
 * @param {Item[]} items @param {number} most @param {(shown: Item[]) => Child} show
 */
export function firstOf(items, most, show) {
  const element = h('div', {class: 'contents'});
  const draw = (/** @type {number} */ count) => {
    const label = `Show more: ${(items.length - count).toLocaleString('en')} to go`;
    const more = h(
      'button',
      {class: 'button', 'data-key': 'more', onclick: () => draw(count + 4 * most)},
      label,
    );
    fill(element, show(items.slice(0, count)), items.length > count && more);
  };
  draw(most);
  return element;
}

/**
 * Two sides' chances face to face, and any other outcomes between them.
 * @param {Numbers} outcomes @param {string} first @param {string} second
 */
export function contest(outcomes, first, second) {
  const others = Object.keys(outcomes).filter(
    (name) => name !== first && name !== second && !isZero(outcomes[name]),
  );
  const side = (/** @type {string} */ name, /** @type {string} */ tone) =>
    h('div', {class: tone}, chance(spoken(name), outcomes[name]), h('span', {}, spoken(name)));
  const share = (/** @type {string} */ name, /** @type {string} */ tone) =>
    !isZero(outcomes[name]) && h('i', {class: tone, '--share': approx(outcomes[name])});
  return h(
    'div',
    {class: 'contest'},
    h('div', {class: 'sides'}, side(first, 'warm'), side(second, 'cool')),
    h(
      'div',
      {class: 'split'},
      share(first, 'warm'),
      others.map((name) => share(name, 'plain')),
      share(second, 'cool'),
    ),
    h(
      'p',
      {class: 'others'},
      others.map((name) => h('span', {}, `${spoken(name)} `, chance(spoken(name), outcomes[name]))),
    ),
  );
}

/**
 * The same in one line.
 * @param {Numbers} outcomes @param {string[]} names
 */
export const inBrief = (outcomes, ...names) =>
  names.map((name) => `${spoken(name)} ${percent(outcomes[name])}`).join('  ·  ');

/** @param {[string, Num][]} chances @param {string} [tone] */
export const bars = (chances, tone = 'cool') =>
  firstOf(chances, 30, (shown) =>
    h(
      'ul',
      {class: `bars ${tone}`},
      shown.map(([name, number]) =>
        h(
          'li',
          {class: isZero(number) ? 'never' : ''},
          h('span', {}, name),
          h('span', {class: 'track'}, h('i', {'--share': approx(number)})),
          chance(name, number),
        ),
      ),
    ),
  );

/**
 * The moves that a strategy plays.
 * @param {Numbers} mix
 */
export const played = (mix) => Object.entries(mix).filter(([, share]) => !isZero(share));

/** @param {[string, Num | undefined][]} amounts */
export const facts = (amounts) =>
  h(
    'dl',
    {class: 'facts'},
    amounts.map(
      ([label, number]) => number && h('div', {}, h('dt', {}, label), h('dd', {}, amount(label, number))),
    ),
  );

/**
 * Moves by their worth, the best first, with what each mistake costs.
 * @param {Numbers} worths @param {number} sign 1 where more is better, and -1 where less is
 */
export function ranking(worths, sign) {
  const moves = Object.entries(worths).sort(([, a], [, b]) => sign * (approx(b) - approx(a)) || 0);
  const [[, best]] = moves;
  const remark = (/** @type {Num} */ worth) => {
    if (JSON.stringify(worth) === JSON.stringify(best)) return h('span', {class: 'badge'}, 'best');
    const cost = Math.abs(approx(best) - approx(worth));
    if (!Number.isFinite(cost)) return null;
    return h('small', {}, cost < 1e-9 ? 'all but equal' : `costs ${Number(cost.toPrecision(3))}`);
  };
  return firstOf(moves, 30, (shown) =>
    h(
      'ol',
      {class: 'ranking'},
      shown.map(([move, worth]) => h('li', {}, h('span', {}, move), remark(worth), amount(move, worth))),
    ),
  );
}

/**
 * A distribution over whole numbers, to scale.
 * @param {string} label @param {Numbers} distribution
 */
export function histogram(label, distribution) {
  const values = Object.keys(distribution)
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
  const peak = Math.max(...values.map((value) => approx(distribution[value])));
  const seen = values.filter((value) => approx(distribution[value]) > peak / 500);
  const [first, last] = [seen[0], seen[seen.length - 1]];
  const every = [1, 2, 5, 10, 20, 50].find((step) => (last - first) / step <= 12) ?? 100;
  const columns = Array.from({length: last - first + 1}, (_, i) => {
    const value = first + i;
    const number = distribution[value] ?? {exact: '0', approx: 0};
    const text = `${value}: ${percent(number)}`;
    return h(
      'li',
      {title: text, 'aria-label': text, '--share': approx(number) / peak},
      h('i', {}, (last - first <= 12 || approx(number) === peak) && h('b', {}, percent(number, 0))),
      h('span', {}, value % every === 0 && String(value)),
    );
  });
  return h(
    'figure',
    {},
    h('ol', {class: 'histogram', 'aria-label': label}, columns),
    h('figcaption', {}, label),
  );
}

/**
 * A table with a heading on each row and column.
 * @template Row, Column
 * @param {{look: string, down: string, across: string, rows: Row[], columns: Column[],
 *          cell: (row: Row, column: Column) => HTMLElement}} table
 */
export const crossTable = ({look, down, across, rows, columns, cell}) =>
  h(
    'div',
    {class: 'scroller'},
    h(
      'table',
      {class: `cross ${look}`},
      h(
        'thead',
        {},
        h('tr', {}, h('td'), h('th', {colspan: columns.length, scope: 'colgroup'}, across)),
        h(
          'tr',
          {},
          h('th', {scope: 'col'}, down),
          columns.map((column) => h('th', {scope: 'col'}, `${column}`)),
        ),
      ),
      h(
        'tbody',
        {},
        rows.map((row) =>
          h(
            'tr',
            {},
            h('th', {scope: 'row'}, `${row}`),
            columns.map((column) => cell(row, column)),
          ),
        ),
      ),
    ),
  );

/** @param {string[]} headings @param {Child[][]} rows each led by its name */
export const dataTable = (headings, rows) =>
  firstOf(rows, 60, (shown) =>
    h(
      'div',
      {class: 'scroller'},
      h(
        'table',
        {class: 'data'},
        h(
          'thead',
          {},
          h(
            'tr',
            {},
            headings.map((heading) => h('th', {scope: 'col'}, heading)),
          ),
        ),
        h(
          'tbody',
          {},
          shown.map(([name, ...cells]) =>
            h(
              'tr',
              {},
              h('th', {scope: 'row'}, name),
              cells.map((cell) => h('td', {}, cell)),
            ),
          ),
        ),
      ),
    ),
  );
