// The library's messages in the page's words. A setting that one mentions leads to its control, and advice
// about a setting that the screen lacks is left out.
import {h} from './dom.js';
import {capitalised, choiceLabel, labelOf} from './words.js';

/** @param {Form} form @param {string} name */
const fieldOf = (form, name) => {
  const field = form.fields.get(['file', 'data'].includes(name) ? 'text' : name);
  return field && !field.hidden ? field : undefined;
};

/**
 * Unfolds a control, and moves to it.
 * @param {HTMLElement} field
 */
export function reveal(field) {
  field.closest('details')?.setAttribute('open', '');
  field.scrollIntoView({block: 'center'});
  const target =
    field.querySelector('[aria-invalid]') ??
    field.querySelector('input, textarea, select') ??
    field.querySelector('button');
  if (target instanceof HTMLElement) target.focus();
}

/**
 * @param {Form} form @param {string} name @param {string} value
 * @returns {string} as the control shows it, as in "Numbers: Bounds"
 */
export function settingInWords(form, name, value) {
  const isChoice = ['choice', 'choices'].includes(form.option(name)?.type ?? '');
  return labelOf(form.game, name) + (value && `: ${isChoice ? choiceLabel(name, value) : value}`);
}

/**
 * A list of lines gains one, and any other setting is replaced.
 * @param {Form} form @param {[string, string][]} settings
 */
export function adopt(form, settings) {
  /** @type {Settings} */
  const changes = {};
  for (const [name, text] of settings) {
    const before = form.option(name)?.type === 'texts' ? (changes[name] ?? form.value(name)) : '';
    changes[name] = before ? `${before}\n${text}` : text;
  }
  form.set(changes);
}

/** @param {Form} form @param {Mention} mention @param {boolean} isAdvice which a tap follows, if it has a value */
function mentioned(form, {name, value}, isAdvice) {
  if (name === 'command')
    return value === 'graph' ? 'the tab “Your game”' : `“oddsmith ${value}” on the command line`;
  const given = /^[A-Z][A-Z=,.]*$/.test(value) ? '' : value; // capitals only hold a place
  const words = settingInWords(form, name, given);
  const field = fieldOf(form, name);
  if (!field) return `“${words}”`;
  const isToFollow =
    given && given !== form.value(name) && (isAdvice || form.option(name)?.type === 'choice');
  const onclick = () => (isToFollow ? adopt(form, [[name, given]]) : reveal(field));
  return h('button', {class: 'link', onclick}, `“${words}”`);
}

/** @param {Form} form @param {Message} cause @param {Message[]} [ways] out of it @returns {Child[]} */
export function sentence(form, cause, ways = []) {
  const isOffered = (/** @type {Message} */ way) =>
    way.every((part) => typeof part === 'string' || part.name === 'command' || fieldOf(form, part.name));
  const worded = (/** @type {Message} */ message, /** @type {boolean} */ isAdvice) =>
    message.map((part) => (typeof part === 'string' ? part : mentioned(form, part, isAdvice)));
  const advice = ways.filter(isOffered).flatMap((way, at) => [at > 0 ? ', or ' : '; ', ...worded(way, true)]);
  const [first, ...rest] = [...worded(cause, false), ...advice].filter(Boolean);
  const last = rest[rest.length - 1] ?? first;
  return [
    typeof first === 'string' ? capitalised(first) : first,
    ...rest,
    !(typeof last === 'string' && /[.?]$/.test(last)) && '.',
  ];
}

/** @param {Form} form @param {Refusal} refusal */
export const explanation = (form, refusal) =>
  form.section(
    () => [form.placeOf(refusal)],
    () => {
      const {cause = [refusal.message], ways} = refusal.data;
      const place = form.placeOf(refusal);
      return h('p', {}, sentence(form, place ? [`${place}: `, ...cause] : cause, ways));
    },
  );
