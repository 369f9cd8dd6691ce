import {Refusal, asRefusal, ask, isSameQuestion} from './api.js';

const TYPING_PAUSE_MS = 250;

/** @param {Question} question @param {AbortSignal} signal @returns {Promise<Reply<any> | Refusal>} */
async function resultOf(question, signal) {
  const result = await ask(question, signal).catch(asRefusal);
  const other = result instanceof Refusal && !signal.aborted && question.otherwise?.(result);
  return other ? resultOf(other, signal) : result;
}

/** One question at a time. A new one cancels the last, so a late reply never replaces a newer one. */
export class Asker {
  /** @param {Form} form @param {HTMLElement} element to mark as busy @param {() => void} onsettled */
  constructor(form, element, onsettled) {
    this.form = form;
    this.element = element;
    this.onsettled = onsettled;
    /** @type {Asked | undefined} */
    this.asked = undefined;
    this.asking = new AbortController();
    /** @type {Reply<any> | Refusal | undefined} */
    this.result = undefined;
    form.closing.signal.addEventListener('abort', () => this.asking.abort());
  }

  /** Stops any work, and forgets the question. */
  drop() {
    this.asking.abort();
    this.asked = this.result = undefined;
    this.element.setAttribute('aria-busy', 'false');
  }

  /** @param {Asked} asked */
  has(asked) {
    const own = this.asked;
    if (own instanceof Refusal || asked instanceof Refusal) return `${own}` === `${asked}`;
    return own === 'opening' || asked === 'opening' ? own === asked : isSameQuestion(own, asked);
  }

  /**
   * Asks, unless this is the question that it has. A refusal is its own result.
   * @param {Asked} asked
   */
  async follow(asked) {
    if (this.has(asked)) return;
    this.drop();
    this.asked = asked;
    this.element.setAttribute('aria-busy', 'true');
    if (asked === 'opening') return;
    const {signal} = (this.asking = new AbortController());
    if (this.form.typing) await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    const result = await (asked instanceof Refusal || signal.aborted ? asked : resultOf(asked, signal));
    if (!signal.aborted) this.settle(/** @type {Reply<any> | Refusal} */ (result));
  }

  /** @param {Reply<any> | Refusal} result */
  settle(result) {
    this.asking.abort();
    this.result = result;
    this.element.setAttribute('aria-busy', 'false');
    this.onsettled();
  }
}
