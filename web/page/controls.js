// Things to tap and type in. Any option of the catalogue gets a control that suits its type.
import {fold, h, icon, newId} from './dom.js';
import {choiceLabel, labelOf} from './words.js';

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
  return form.watch(box, () => {
    const isBeingTyped = form.typing !== '' && document.activeElement === box;
    if (!isBeingTyped && box.value !== read()) box.value = read();
  });
}

/**
 * A whole number between a minus and a plus.
 * @param {Form} form
 * @param {{label: string, id?: string, least?: number, most?: number, read: () => string,
 *          write: (text: string, typing?: string) => void, implied?: () => string}} number
 *     `implied` is the number that holds while the box is empty
 */
export function stepper(
  form,
  {label, id = newId(), least = -Infinity, most = Infinity, read, write, implied},
) {
  const box = h('input', {id, 'aria-label': label, inputmode: least < 0 ? 'text' : 'numeric'});
  const step = (/** @type {number} */ by) => {
    const now = parseInt(read() || box.placeholder, 10);
    write(String(Math.min(most, Math.max(least, Number.isNaN(now) ? Math.max(by, 0) : now + by))));
  };
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  });
  form.watch(box, () => {
    box.placeholder = implied?.() ?? '';
  });
  return h(
    'div',
    {class: 'stepper'},
    h('button', {'aria-label': `${label}: one fewer`, onclick: () => step(-1)}, icon('minus')),
    bind(form, box, read, (text) => write(text.trim(), id)),
    h('button', {'aria-label': `${label}: one more`, onclick: () => step(1)}, icon('plus')),
  );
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

/** @param {Form} form @param {Option} option @param {string} id */
function choice(form, {name, choices = [], default: usual}, id) {
  const pick = (/** @type {string} */ item) =>
    form.set({[name]: item === usual || (!usual && item === form.value(name)) ? '' : item});
  if (choices.length <= 3) {
    return group(
      labelOf(name),
      'segments',
      choices.map((item) =>
        toggle(
          form,
          () => form.value(name) === item,
          () => pick(item),
          choiceLabel(name, item),
        ),
      ),
    );
  }
  const select = h(
    'select',
    {id},
    choices.map((value) => h('option', {value}, choiceLabel(name, value))),
  );
  select.addEventListener('change', () => pick(select.value));
  return form.watch(select, () => {
    select.value = form.value(name);
  });
}

/** @param {Form} form @param {Option} option @param {string} id */
function input(form, option, id) {
  const {name, type} = option;
  const read = () => form.settings[name] ?? '';
  const write = (/** @type {string} */ text, typing = '') => form.set({[name]: text}, typing);
  if (type === 'choice') return choice(form, option, id);
  if (type === 'choices') {
    return group(
      labelOf(name),
      'chips',
      option.choices?.map((item) => member(form, name, item, choiceLabel(name, item))),
    );
  }
  if (type === 'integer') {
    const implied = () =>
      String(form.reply?.data.parameters?.[name.replaceAll('-', '_')] ?? form.value(name));
    return stepper(form, {...option, label: labelOf(name), id, read, write, implied});
  }
  if (type === 'flag') {
    const box = h('input', {id, type: 'checkbox', role: 'switch'});
    box.addEventListener('change', () => write(box.checked ? 'true' : ''));
    return form.watch(box, () => {
      box.checked = read() === 'true';
    });
  }
  const placeholder = option.default ?? option.placeholder?.replace(/^[A-Z]+$/, ''); // a mere letter says nothing
  const box = type === 'texts' ? h('textarea', {id, placeholder, rows: 2}) : h('input', {id, placeholder});
  return bind(form, box, read, (text) => write(text, id));
}

/**
 * The labelled control of an option, shown while that applies. Nothing if the game has no such option.
 * @param {Form} form @param {string} name @param {string} [hint] in place of the catalogue's help
 */
export function control(form, name, hint) {
  const option = form.option(name);
  if (!option) return null;
  const id = newId();
  const help = hint ?? form.reword(option.help + (option.type === 'texts' ? '; one on each line' : ''));
  const element = input(form, option, id);
  const isGroup = element.getAttribute('role') === 'group';
  const field = form.field(
    name,
    h(
      'div',
      {class: ['integer', 'flag'].includes(option.type) ? 'beside' : 'below'},
      h(
        'div',
        {},
        isGroup ? h('span', {class: 'label'}, labelOf(name)) : h('label', {for: id}, labelOf(name)),
        help && h('small', {id: `${id}-help`}, help),
      ),
      element,
    ),
  );
  if (help) (element.querySelector('input') ?? element).setAttribute('aria-describedby', `${id}-help`);
  return form.watch(field, () => {
    field.hidden = !form.applies(option) && !form.settings[name];
  });
}

/**
 * Some options folded away. The fold counts those that are set, so that no rule applies unseen.
 * @param {Form} form @param {string} title @param {string[]} names @param {Child} [content] if not their controls
 */
export function folded(form, title, names, content = names.map((name) => control(form, name))) {
  if (names.length === 0) return null;
  const element = fold(title, content);
  const badge = h('span', {class: 'badge'});
  element.querySelector('summary')?.append(badge);
  return form.watch(element, () => {
    const count = names.filter((name) => form.settings[name]).length;
    badge.textContent = count > 0 ? `${count} set` : '';
  });
}

/**
 * Every option of the game that the screen has not placed itself.
 * @param {Form} form @param {string[]} placed @param {string[]} [general] options of the command to add
 */
export function moreRules(form, placed, general = ['arithmetic']) {
  const isOffered = (/** @type {Option} */ {name, type, purpose}) =>
    !placed.includes(name) && type !== 'file' && ['rule', 'addition'].includes(purpose);
  const names = [
    ...form
      .optionsOf(form.game)
      .filter(isOffered)
      .map(({name}) => name),
    ...general,
  ];
  return folded(form, 'More rules', names);
}
