// A whole number between a minus and a plus.
import {Refusal} from './api.js';
import {h, icon, newId} from './dom.js';
import {bind} from './fields.js';

const MOST_SKIPPED = 40;

/**
 * @typedef {object} Steps
 * @property {string} label
 * @property {string} name of the setting
 * @property {string} [id]
 * @property {number} [least]
 * @property {number} [most]
 * @property {() => string} read
 * @property {(text: string, typing?: string) => void} write
 * @property {() => string} [implied] the number that holds while the box is empty
 */

/**
 * A step passes over numbers of which the library makes no game. If it finds no other, it is taken back.
 * @param {Form} form @param {Steps} steps @param {number} first @param {number} by
 */
function stepTo(form, {name, least = -Infinity, most = Infinity, write}, first, by) {
  const [before, wasRefused] = [form.settings, form.refusal];
  let number = Math.min(most, Math.max(least, first));
  write(`${number}`);
  /** @type {Refusal | undefined} */
  let reason;
  const goOn = (/** @type {Refusal} */ refusal) => {
    reason = reason ?? new Refusal(refusal.status, {...refusal.data, option: name});
    number += by;
    if (number >= least && number <= most && Math.abs(number - first) <= MOST_SKIPPED)
      return form.amend(() => write(`${number}`));
    form.onNoGame = undefined;
    form.amend(() => form.replace(before));
    form.remark = reason;
  };
  if (!wasRefused) form.onNoGame = goOn;
}

/** @param {Form} form @param {Steps} steps */
export function stepper(form, steps) {
  const {label, id = newId(), least = -Infinity, read, write, implied} = steps;
  const box = h('input', {id, 'aria-label': label, inputmode: least < 0 ? 'text' : 'numeric'});
  const step = (/** @type {number} */ by) => {
    const now = parseInt(read() || box.placeholder, 10);
    if (!Number.isNaN(now)) stepTo(form, steps, now + by, by);
    else if (form.reply || form.refusal) stepTo(form, steps, Math.max(by, 0), by); // else the reply will say where from
  };
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  });
  bind(form, box, read, (text) => write(text.replace(/[\s,]/g, ''), id));
  form.watch(box, () => {
    box.placeholder = implied?.() ?? '';
    box.style.setProperty('--length', `${(box.value || box.placeholder).length}`);
  });
  return h(
    'div',
    {class: 'stepper'},
    h('button', {'aria-label': `${label}: one fewer`, onclick: () => step(-1)}, icon('minus')),
    box,
    h('button', {'aria-label': `${label}: one more`, onclick: () => step(1)}, icon('plus')),
  );
}
