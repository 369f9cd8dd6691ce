// Any option of the catalogue gets a control that suits its type.
import {fill, fold, h, newId} from './dom.js';
import {bind, field, group, member, toggle} from './fields.js';
import {sentence} from './messages.js';
import {stepper} from './stepper.js';
import {choiceLabel, hintOf, labelOf, nameIn} from './words.js';

/** The options of the command that suit a game with measures. */
export const GENERAL = ['given', 'arithmetic'];

/** @param {Form} form @param {Option} option @param {string} id */
function choice(form, {name, choices = [], default: usual}, id) {
  const pick = (/** @type {string} */ item) =>
    form.set({[name]: item === usual || (!usual && item === form.value(name)) ? '' : item});
  if (choices.length <= 3) {
    return group(
      labelOf(form.game, name),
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
    !usual && h('option', {value: ''}, 'Whatever fits'),
    choices.map((value) => h('option', {value}, choiceLabel(name, value))),
  );
  select.addEventListener('change', () => pick(select.value));
  return form.watch(select, () => {
    select.value = form.value(name);
  });
}

/**
 * One of the outcomes that the latest answer had.
 * @param {Form} form @param {string} name @param {string} id
 */
function outcomePicker(form, name, id) {
  const select = h('select', {id});
  select.addEventListener('change', () => form.set({[name]: select.value}));
  /** @type {string[]} */
  let outcomes = [];
  return form.watch(select, () => {
    const all = [
      ...new Set([...(form.reply ? Object.keys(form.reply.data.outcomes) : outcomes), form.value(name)]),
    ];
    if (`${all}` !== `${outcomes}` || select.length === 0) {
      const options = all
        .filter(Boolean)
        .slice(0, 500)
        .map((value) => h('option', {value}, nameIn(form.game, value)));
      fill(select, h('option', {value: ''}, 'Any'), options);
    }
    outcomes = all;
    select.value = form.value(name);
  });
}

/** @param {Form} form @param {Option} option @param {string} id */
function input(form, option, id) {
  const {name, type} = option;
  const label = labelOf(form.game, name);
  const read = () => form.settings[name] ?? '';
  const write = (/** @type {string} */ text, typing = '') => form.set({[name]: text}, typing);
  if (name === 'given') return outcomePicker(form, name, id);
  if (type === 'choice') return choice(form, option, id);
  if (type === 'choices') {
    return group(
      label,
      'chips',
      option.choices?.map((item) => member(form, name, item, choiceLabel(name, item))),
    );
  }
  if (type === 'integer') {
    const implied = () =>
      String(form.reply?.data.parameters?.[name.replaceAll('-', '_')] ?? form.value(name));
    return stepper(form, {...option, label, id, read, write, implied});
  }
  if (type === 'flag') {
    const box = h('input', {id, type: 'checkbox', role: 'switch', 'data-key': name});
    box.addEventListener('change', () => write(box.checked ? 'true' : ''));
    return form.watch(box, () => {
      box.checked = read() === 'true';
    });
  }
  const box = type === 'texts' ? h('textarea', {id, rows: 2}) : h('input', {id, placeholder: option.default});
  return bind(form, box, read, (text) => write(text, id));
}

/**
 * The labelled control of an option, shown while that applies. Nothing if the game has no such option.
 * @param {Form} form @param {string} name
 */
export function control(form, name) {
  const option = form.option(name);
  if (!option) return null;
  const id = newId();
  const label = labelOf(form.game, name);
  const hint = hintOf(form.game, name) ?? sentence(form, option.help);
  const element = input(form, option, id);
  const isGroup = element.getAttribute('role') === 'group';
  const place = field(
    form,
    name,
    h(
      'div',
      {class: ['integer', 'flag'].includes(option.type) ? 'beside' : 'below'},
      h(
        'div',
        {},
        isGroup ? h('span', {class: 'label'}, label) : h('label', {for: id}, label),
        hint && h('small', {id: `${id}-hint`}, hint),
      ),
      element,
    ),
  );
  if (hint) (element.querySelector('input') ?? element).setAttribute('aria-describedby', `${id}-hint`);
  return form.watch(place, () => {
    place.hidden = !form.applies(option) && !form.settings[name];
  });
}

/**
 * Some options folded away. The fold counts those that are set, so that no rule applies unseen.
 * @param {Form} form @param {string} title @param {string[]} names @param {Child} [opening] before their controls
 */
export function folded(form, title, names, opening) {
  if (names.length === 0) return null;
  const element = fold(
    title,
    opening,
    names.map((name) => control(form, name)),
  );
  const badge = h('span', {class: 'badge'});
  element.querySelector('summary')?.append(badge);
  return form.watch(element, () => {
    const count = names.filter((name) => form.settings[name]).length;
    badge.textContent = count > 0 ? `${count} set` : '';
  });
}

/**
 * The game's rules, and what may be asked beside them.
 * @param {Form} form
 */
export const rulesOf = (form, purposes = ['rule', 'addition']) =>
  form
    .optionsOf(form.game)
    .filter(({type, purpose}) => type !== 'file' && purposes.includes(purpose))
    .map(({name}) => name);

/**
 * Every option of the game that the screen has not placed itself.
 * @param {Form} form @param {string[]} placed @param {string[]} [general] options of the command to add
 */
export const moreRules = (form, placed, general = ['arithmetic']) =>
  folded(form, 'More rules', [...rulesOf(form).filter((name) => !placed.includes(name)), ...general]);
