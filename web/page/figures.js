// A number as a short figure, with the exact one a tap away.
import {aside, h} from './dom.js';

/** @param {Num} number */
export const approx = (number) =>
  number.approx ?? (number.infinite ?? ((number.exact ?? number.lower)?.startsWith('-') ? -1 : 1)) * Infinity;

/**
 * Bounds that meet are as good as the exact number.
 * @param {Num} number @param {number} whole
 */
export const equals = ({exact, lower, upper}, whole) =>
  exact ? exact === `${whole}` : Number(lower) === whole && Number(upper) === whole;

/** @param {Num} number */
export const isZero = (number) => equals(number, 0);

/**
 * Only what is certain or impossible reads as 100% or 0%.
 * @param {Num} chance
 */
export function percent(chance, decimals = 1) {
  if (equals(chance, 0) || equals(chance, 1)) return `${approx(chance) * 100}%`;
  const least = 10 ** -decimals;
  const shown = (approx(chance) * 100).toFixed(decimals);
  if (Number(shown) === 0) return `<${least.toFixed(decimals)}%`;
  return Number(shown) === 100 ? `>${(100 - least).toFixed(decimals)}%` : `${shown}%`;
}

/** @param {number} number */
export function decimal(number) {
  const size = Math.abs(number);
  if (size === Infinity) return number < 0 ? '−∞' : '∞';
  const isExtreme = size >= 1e12 || (size > 0 && size < 1e-5);
  const digits = size < 1 || isExtreme ? {maximumSignificantDigits: 3} : {maximumFractionDigits: 2};
  return number
    .toLocaleString('en', {...digits, notation: isExtreme ? 'scientific' : 'standard'})
    .replace('-', '−');
}

/** @param {string} label @param {string} shown @param {Num} number */
function showExactly(label, shown, {exact, lower, upper}) {
  const [top, bottom] = exact?.split('/') ?? [];
  const dialog = h(
    'dialog',
    {'aria-label': label},
    h(
      'form',
      {method: 'dialog', class: 'stack'},
      h('div', {}, h('h2', {}, `${label}: ${shown}`), aside(exact ? 'Exactly' : 'Proven to lie between')),
      h(
        'p',
        {class: `fraction${(exact ?? '').length > 24 || !exact ? ' long' : ''}`, tabindex: 0},
        exact
          ? [
              h('span', {}, top),
              bottom && [h('span', {class: 'unseen'}, '/'), h('span', {class: 'under'}, bottom)],
            ]
          : [h('span', {}, lower), ' and ', h('span', {}, upper)],
      ),
      h('button', {class: 'button primary', autofocus: true}, 'Close'),
    ),
  );
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/** @param {string} label @param {string} shown @param {Num} number */
function figure(label, shown, number) {
  if (number.infinite) return h('span', {}, shown);
  return h(
    'button',
    {
      class: 'figure',
      'data-key': label,
      'aria-label': `${label}: ${shown}`,
      'aria-haspopup': 'dialog',
      title: 'Show the exact number',
      onclick: () => showExactly(label, shown, number),
    },
    shown,
  );
}

/** @param {string} label @param {Num} number */
export const chance = (label, number) => figure(label, percent(number), number);

/** @param {string} label @param {Num} number */
export function amount(label, number) {
  const isTooLarge = !number.infinite && !Number.isFinite(approx(number));
  return figure(label, isTooLarge ? 'huge' : decimal(approx(number)), number);
}
