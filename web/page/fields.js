// What every control is made of.
import {fill, h, newId} from './dom.js';
import {explanation} from './messages.js';

/**
 * A box whose text follows `read`.
 * @template {HTMLInputElement | HTMLTextAreaElement} Box
 * @param {Form} form @param {Box} box @param {() => string} read @param {(text: string) => void} write
 */
export function bind(form, box, read, write) {
  box.setAttribute('autocomplete', 'off');
  box.setAttribute('autocapitalize', 'off');
  box.spellcheck = false;
  box.addEventListener('input', () => write(box.value));
  box.addEventListener('blur', () => {
    if (box.isConnected && box.value !== read()) box.value = read();
  });
  return form.watch(box, () => {
    const isBeingTyped = form.typing !== '' && document.activeElement === box;
    if (!isBeingTyped && box.value !== read()) box.value = read();
  });
}

/** @param {Element} box @param {boolean} isAtFault */
export const mark = (box, isAtFault) =>
  isAtFault ? box.setAttribute('aria-invalid', 'true') : box.removeAttribute('aria-invalid');

/**
 * The place of a setting's control, where its errors are shown. A grid marks its own cells.
 * @param {Form} form @param {string} name @param {Child[]} content
 */
export function field(form, name, ...content) {
  const error = h('div', {id: newId(), class: 'error', role: 'alert'});
  const element = h('div', {class: 'field', 'data-option': name}, content, error);
  form.fields.set(name, element);
  /** @type {Refusal | undefined} */
  let shown;
  return form.watch(element, () => {
    const fault = [form.refusal, form.remark].find(
      (each) => each?.data.option === name && !each.data.readings,
    );
    const isAtFault = fault !== undefined && fault === form.refusal && !fault.data.isPrompt;
    for (const box of element.querySelectorAll(':is(input, textarea, select):not(.sheet *, [type=file])')) {
      mark(box, isAtFault && fault !== form.hindrance);
      box.setAttribute('aria-errormessage', error.id);
    }
    if (fault === shown) return;
    shown = fault;
    fill(error, fault && !fault.data.isPrompt && explanation(form, fault));
    if (fault) element.closest('details')?.setAttribute('open', '');
  });
}

/**
 * A button that is pressed or not.
 * @param {Form} form @param {() => boolean} isOn @param {() => void} onclick @param {Child[]} content
 */
export function toggle(form, isOn, onclick, ...content) {
  const button = h('button', {onclick}, content);
  return form.watch(button, () => button.setAttribute('aria-pressed', String(isOn())));
}

/** @param {string} label @param {string} look a class @param {Child[]} buttons */
export const group = (label, look, ...buttons) =>
  h('div', {class: look, role: 'group', 'aria-label': label}, buttons);

/** @param {Form} form @param {string} name of a list @param {string} item @param {Child[]} content */
export function member(form, name, item, ...content) {
  const isOn = () => form.list(name).includes(item);
  const flipped = () =>
    isOn() ? form.list(name).filter((other) => other !== item) : [...form.list(name), item];
  return toggle(form, isOn, () => form.set({[name]: flipped().join(',')}), content);
}

/** @param {Form} form @param {Settings} labels of the screen's kinds of game */
export const kindPicker = (form, labels) =>
  group(
    'Kind of game',
    'segments',
    Object.entries(labels).map(([kind, label]) =>
      h(
        'button',
        {
          'aria-pressed': `${kind === form.kind}`,
          'data-key': `kind ${kind}`,
          onclick: () => form.choose(kind),
        },
        label,
      ),
    ),
  );
