// Cards that ask the library a question, and follow the form as it changes. What one shows is in its `.reply`,
// which fades and takes no taps while the card is stale or busy.
import {Refusal} from './api.js';
import {Asker} from './asker.js';
import {fill, h, icon} from './dom.js';
import {adopt, explanation, reveal, sentence} from './messages.js';

/**
 * An asker whose work shows on its card, and can be cancelled.
 * @param {Form} form @param {HTMLElement} card @param {() => void} onsettled
 */
function askerOn(form, card, onsettled) {
  const asker = new Asker(form, card, onsettled);
  const cancel = () => asker.settle(new Refusal(0, {error: 'Cancelled'}));
  const button = h('button', {class: 'button', onclick: cancel}, 'Cancel');
  card.append(h('div', {class: 'working', role: 'status'}, h('i'), 'Working it out…', button));
  return asker;
}

/** @param {string} label @param {() => void} onclick */
const action = (label, onclick) => h('button', {class: 'button', onclick}, label);

/** @param {Asker} asker @param {Refusal} refusal @param {Child} [more] */
function refused(asker, refusal, more) {
  const again = () => {
    asker.drop();
    asker.form.notify();
  };
  // The library's own refusals would only come again. One for time or memory may not.
  const mayPass = !refusal.data.cause && ![400, 413].includes(refusal.status);
  return h(
    'div',
    {class: 'refusal'},
    explanation(asker.form, refusal),
    more,
    mayPass && action('Ask again', again),
  );
}

/**
 * On a phone, keeps the answer in sight while its card is scrolled away.
 * @param {HTMLElement} card
 */
function ticker(card) {
  const element = h('div', {class: 'ticker', 'aria-hidden': 'true', onclick: () => card.scrollIntoView()});
  new IntersectionObserver(
    (changes) => changes.forEach((change) => element.classList.toggle('shown', !change.isIntersecting)),
    {rootMargin: '-110px 0px 100%'},
  ).observe(card);
  return element;
}

/** @param {Asker} asker @param {Refusal} refusal @returns {Summary} */
function noAnswer(asker, refusal) {
  const {form} = asker;
  const {readings, option = '', headline} = refusal.data;
  if (readings) {
    return {
      headline: 'How should this be read?',
      body: readings.map(({description, options}) => action(`As ${description}`, () => adopt(form, options))),
    };
  }
  const field = form.fields.get(option);
  const more =
    refusal === form.hindrance
      ? action('Go back to what was there', () => form.show(form.settings))
      : field && !field.hidden && action('Show me', () => reveal(field));
  return {
    headline: headline ?? (refusal.status === 422 ? 'That is too large to work out here' : 'No answer yet'),
    body: refused(asker, refusal, more),
  };
}

/** @param {Form} form @param {Reply<unknown>} reply */
const warningsOf = (form, {warnings}) =>
  [
    ...warnings,
    ...form
      .oversights()
      .map((name) => [`the address has “${name}”, which is no rule of this game and is left out`]),
  ].map((warning) => h('p', {class: 'warning'}, icon('alert'), h('span', {}, sentence(form, warning))));

/**
 * The screen's own question. Its refusals go beside their fields too, and its reply to the other panels.
 * @template Data
 * @param {Form} form @param {() => Question | Refusal} question
 * @param {(data: Data, reply: Reply<Data>) => Summary} show @param {() => Child} [footing] panels within this one
 */
export function answerPanel(form, question, show, footing) {
  const body = h('div', {class: 'reply stack'});
  const card = h('section', {class: 'card answer', 'aria-label': 'The answer'}, body);
  const brief = ticker(card);
  const announcer = h('p', {class: 'unseen', role: 'status'});
  const asker = askerOn(form, card, () => {
    const {result} = asker;
    if (!result) return;
    const isRefused = result instanceof Refusal;
    if (isRefused && result.data.isNoGame && form.onNoGame) return form.onNoGame(result);
    form.refusal = isRefused ? result : undefined;
    // A refusal keeps the card's height, so that the controls below stay under the finger.
    body.style.minHeight = isRefused ? `${Math.min(body.offsetHeight, 360)}px` : '';
    const summary = isRefused ? noAnswer(asker, result) : show(result.data, result);
    fill(body, h('h2', {}, summary.headline), summary.body, !isRefused && warningsOf(form, result));
    brief.textContent = announcer.textContent = summary.brief ?? summary.headline;
    form.notify();
  });
  form.watch(card, () => {
    asker.follow(form.hindrance ?? question());
    form.reply = asker.result instanceof Refusal ? undefined : asker.result;
    card.classList.toggle('refused', asker.result instanceof Refusal);
  });
  card.append(h('div', {class: 'contents'}, footing?.()), brief, announcer);
  return card;
}

/** @param {string} title @param {HTMLElement} body */
const cardOf = (title, body) =>
  h('section', {class: 'card', 'aria-label': title, hidden: true}, h('h2', {}, title), body);

/**
 * A card that says more of the screen's answer. It is hidden where `show` gives nothing.
 * @template Data
 * @param {Form} form @param {string} title @param {(data: Data, reply: Reply<Data>) => Child} show
 */
export function detailPanel(form, title, show) {
  const body = h('div', {class: 'reply stack'});
  const card = cardOf(title, body);
  /** @type {unknown} */
  let shown;
  return form.watch(card, () => {
    card.classList.toggle('stale', !form.reply);
    if (!form.reply || form.reply === shown) return;
    shown = form.reply;
    const content = show(form.reply.data, form.reply);
    card.hidden = !content;
    fill(body, content);
  });
}

/**
 * A card with a further question, which it asks once the screen's own is answered.
 * @template Data
 * @param {Form} form @param {string} title
 * @param {(answer: Answer) => Question | undefined} question nothing where the card has none to ask
 * @param {(data: Data, answer: Answer) => Child} show
 * @param {{idle?: Child, noGame?: string}} otherwise what to show while there is no question, without which
 *     the card is then hidden, and where the question makes no game
 */
export function questionPanel(form, title, question, show, {idle, noGame} = {}) {
  const body = h('div', {class: 'reply stack'});
  const card = cardOf(title, body);
  /** @type {unknown[]} */
  let shown = [];
  const update = () => {
    card.classList.toggle('stale', !form.reply);
    const asked = form.reply && question(form.reply.data);
    if (asked) asker.follow(asked);
    else if (form.reply || !asker.result) asker.drop();
    if (!form.reply) return;
    card.hidden = !asked && !idle;
    const {result} = asker;
    if ((asked && !result) || (shown[0] === result && shown[1] === form.reply)) return;
    shown = [result, form.reply];
    if (result instanceof Refusal) fill(body, (result.status === 400 && noGame) || refused(asker, result));
    else fill(body, result ? show(result.data, form.reply.data) : idle);
  };
  const asker = askerOn(form, card, update);
  return form.watch(card, update);
}

/**
 * What the answer takes for granted.
 * @param {Form} form @param {string} title
 */
export const notesPanel = (form, title) =>
  detailPanel(
    form,
    title,
    (_, {notes}) =>
      notes.length > 0 &&
      h(
        'ul',
        {class: 'notes'},
        notes.map((note) => h('li', {}, sentence(form, note))),
      ),
  );
