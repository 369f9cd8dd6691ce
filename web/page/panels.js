// Cards that ask the server a question, and follow the form as it changes.
import {Refusal, ask} from './api.js';
import {fill, h, icon} from './dom.js';

const TYPING_PAUSE_MS = 250;

/** One question at a time. A new one cancels the last, so a late reply never replaces a newer one. */
class Asker {
  /** @param {Form} form @param {HTMLElement} card @param {() => void} onsettled */
  constructor(form, card, onsettled) {
    this.form = form;
    this.card = card;
    this.onsettled = onsettled;
    this.key = '';
    this.asking = new AbortController();
    /** @type {Reply<any> | Refusal | undefined} */
    this.result = undefined;
    card.append(
      h(
        'div',
        {class: 'working', role: 'status'},
        h('i'),
        'Working it out…',
        h('button', {class: 'button', onclick: () => this.settle(new Refusal('Cancelled', 0))}, 'Cancel'),
      ),
    );
    form.closing.signal.addEventListener('abort', () => this.asking.abort());
  }

  /** Stops any work, and forgets the question. */
  drop() {
    this.asking.abort();
    this.key = '';
    this.result = undefined;
    this.card.setAttribute('aria-busy', 'false');
  }

  /**
   * Asks, unless this is the question that it has.
   * @param {Question} question
   */
  async follow(question) {
    const key = JSON.stringify(question);
    if (key === this.key) return;
    this.drop();
    this.key = key;
    this.card.setAttribute('aria-busy', 'true');
    const {signal} = (this.asking = new AbortController());
    if (this.form.typing) await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    const result = await ask(question, signal).catch((error) =>
      error instanceof Refusal ? error : new Refusal('the server did not answer; is it still running?', 0),
    );
    if (!signal.aborted) this.settle(result);
  }

  /** @param {Reply<any> | Refusal} result */
  settle(result) {
    this.asking.abort();
    this.result = result;
    this.card.setAttribute('aria-busy', 'false');
    this.onsettled();
  }

  /** @param {Refusal} refusal */
  explain(refusal) {
    const again = () => {
      this.drop();
      this.form.notify();
    };
    return h(
      'div',
      {class: 'refusal'},
      h('p', {}, this.form.reword(refusal.message)),
      [0, 503].includes(refusal.status) && h('button', {class: 'button', onclick: again}, 'Ask again'),
    );
  }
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

/**
 * A button for each reading of a file, which sets the options that choose it.
 * @param {Form} form @param {Reading[]} readings
 */
function readingButtons(form, readings) {
  const choose = (/** @type {Reading} */ {options}) => {
    /** @type {Settings} */
    const changes = {};
    for (const [name, text] of options) {
      const before = name === 'map' ? (changes.map ?? form.value('map')) : '';
      changes[name] = before ? `${before}\n${text}` : text;
    }
    form.set(changes);
  };
  return readings.map((reading) =>
    h('button', {class: 'button', onclick: () => choose(reading)}, `As ${reading.description}`),
  );
}

/**
 * The screen's own question. Its refusals go beside their fields, and its reply to the other panels.
 * @template Data
 * @param {Form} form @param {() => Question} question
 * @param {(data: Data) => {headline: string, brief: string, body: Child}} show
 */
export function answerPanel(form, question, show) {
  const body = h('div', {class: 'stack'});
  const card = h('section', {class: 'card answer', 'aria-label': 'The answer'}, body);
  const brief = ticker(card);
  const announcer = h('p', {class: 'unseen', role: 'status'});
  const asker = new Asker(form, card, () => {
    const {result} = asker;
    const field = form.blame(result instanceof Refusal && !result.readings ? result : undefined);
    // A refusal keeps the card's height, so that the controls below stay under the finger.
    body.style.minHeight = result instanceof Refusal ? `${Math.min(body.offsetHeight, 360)}px` : '';
    if (result instanceof Refusal && result.readings) {
      brief.textContent = announcer.textContent = 'How should this be read?';
      fill(body, h('h2', {}, brief.textContent), readingButtons(form, result.readings));
    } else if (result instanceof Refusal) {
      const headline = result.status === 422 ? 'That is too large to work out here' : 'No answer yet';
      const mend = () => field?.querySelector('.error')?.scrollIntoView({block: 'center'});
      fill(
        body,
        h('h2', {}, headline),
        !field
          ? asker.explain(result)
          : h(
              'div',
              {class: 'refusal'},
              h('p', {}, 'One of the settings needs a change.'),
              h('button', {class: 'button', onclick: mend}, 'Show me'),
            ),
      );
      brief.textContent = announcer.textContent = headline;
    } else if (result) {
      const shown = show(result.data);
      fill(
        body,
        h('h2', {}, shown.headline),
        shown.body,
        [...result.warnings, ...form.oversights()].map((warning) =>
          h('p', {class: 'warning'}, icon('alert'), h('span', {}, form.reword(warning))),
        ),
      );
      brief.textContent = announcer.textContent = shown.brief;
    }
    form.notify();
  });
  card.append(brief, announcer);
  return form.watch(card, () => {
    asker.follow(question());
    form.reply = asker.result instanceof Refusal ? undefined : asker.result;
    card.classList.toggle('refused', asker.result instanceof Refusal);
  });
}

/**
 * A card that says more of the screen's answer. It is hidden where `show` gives nothing.
 * @template Data
 * @param {Form} form @param {string} title @param {(data: Data, reply: Reply<Data>) => Child} show
 */
export function detailPanel(form, title, show) {
  const body = h('div', {class: 'stack'});
  const card = h('section', {class: 'card', 'aria-label': title, hidden: true}, h('h2', {}, title), body);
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
 * @param {Child} [otherwise] shown while there is no question; without it, the card is then hidden
 */
export function questionPanel(form, title, question, show, otherwise) {
  const body = h('div', {class: 'stack'});
  const card = h('section', {class: 'card', 'aria-label': title, hidden: true}, h('h2', {}, title), body);
  /** @type {unknown[]} */
  let shown = [];
  const update = () => {
    card.classList.toggle('stale', !form.reply);
    const asked = form.reply && question(form.reply.data);
    if (asked) asker.follow(asked);
    else if (form.reply || !asker.result) asker.drop();
    if (!form.reply) return;
    card.hidden = !asked && !otherwise;
    const {result} = asker;
    if ((asked && !result) || (shown[0] === result && shown[1] === form.reply)) return;
    shown = [result, form.reply];
    if (result instanceof Refusal) fill(body, asker.explain(result));
    else fill(body, result ? show(result.data, form.reply.data) : otherwise);
  };
  const asker = new Asker(form, card, update);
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
        notes.map((note) => h('li', {}, form.reword(note))),
      ),
  );
