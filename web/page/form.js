// The settings of one screen. Controls change them, and everything on the screen watches them.
import {writeAddress} from './address.js';
import {fill, h, newId} from './dom.js';
import {reworded} from './words.js';

export class Form {
  /** @param {string} screen @param {View} view @param {Catalogue} catalogue @param {Settings} settings */
  constructor(screen, view, catalogue, settings) {
    this.screen = screen;
    this.view = view;
    this.catalogue = catalogue;
    this.settings = settings;
    /**
     * The answer to these very settings, once it has come.
     * @type {Reply<any> | undefined}
     */
    this.reply = undefined;
    /** The setting that is being typed. One spell of typing is one step of the back button. */
    this.typing = '';
    /** @type {{element: Element, update: () => void}[]} */
    this.watchers = [];
    /** @type {Map<string, HTMLElement>} */
    this.fields = new Map();
    this.closing = new AbortController();
  }

  get game() {
    return this.view.game(this.settings);
  }

  /**
   * Those of a game, a tool or a command.
   * @param {string} name
   */
  optionsOf(name) {
    const {games, tools, commands} = this.catalogue;
    return [...games, ...tools, ...commands].find((entry) => entry.name === name)?.options ?? [];
  }

  get options() {
    return [this.game, 'answer', 'check'].flatMap((name) => this.optionsOf(name));
  }

  /** @param {string} name */
  option(name) {
    return this.options.find((option) => option.name === name);
  }

  /**
   * What is set, or else the default.
   * @param {string} name
   */
  value(name) {
    return this.settings[name] ?? this.option(name)?.default ?? '';
  }

  /** @param {string} name */
  list(name) {
    return this.value(name)
      .split(',')
      .filter((item) => item && item !== 'none');
  }

  /**
   * Whether the rule that this one depends on is chosen.
   * @param {Option} option
   */
  applies(option) {
    return Object.entries(option.needs ?? {}).every(([name, choice]) => this.list(name).includes(choice));
  }

  /**
   * The settings that these games or commands take, with some changed. An empty one is left out. A name
   * may also be that of one option.
   * @param {string[]} names @param {Settings} [changes]
   */
  settingsFor(names, changes = {}) {
    const taken = names.flatMap((name) => [name, ...this.optionsOf(name).map((option) => option.name)]);
    return Object.fromEntries(
      Object.entries({...this.settings, ...changes}).filter(([name, text]) => text && taken.includes(name)),
    );
  }

  /**
   * Changes some settings, and drops those that no longer go with them.
   * @param {Settings} changes
   */
  set(changes, typing = '') {
    const applied = this.options.filter((option) => this.applies(option));
    const settings = (this.settings = {...this.settings, ...changes});
    for (const option of this.options) {
      if (changes[option.name]) option.excludes?.forEach((other) => delete settings[other]);
      if (option.excludes?.some((other) => changes[other])) delete settings[option.name];
      if (applied.includes(option) && !this.applies(option)) delete settings[option.name];
    }
    this.replace(Object.fromEntries(Object.entries(settings).filter(([, text]) => text)), typing);
  }

  /** @param {Settings} settings */
  replace(settings, typing = '') {
    writeAddress(this.screen, settings, typing !== '' && typing === this.typing);
    this.show(settings, typing);
  }

  /** @param {Settings} settings */
  show(settings, typing = '') {
    this.settings = settings;
    this.typing = typing;
    this.notify();
  }

  /**
   * Calls `update` now and after every change, for as long as the element is on the page.
   * @template {Element} Watching @param {Watching} element @param {() => void} update
   */
  watch(element, update) {
    this.watchers.push({element, update});
    update();
    return element;
  }

  notify() {
    this.watchers = this.watchers.filter(({element}) => element.isConnected);
    for (const {element, update} of [...this.watchers]) {
      if (element.isConnected) update();
    }
  }

  /**
   * A part of the screen that is built anew whenever its `key` changes.
   * @param {() => unknown} key @param {() => Child} build
   */
  section(key, build) {
    const element = h('div', {class: 'contents'});
    let built = {};
    return this.watch(element, () => {
      const now = JSON.stringify([key()]);
      if (now !== built) fill(element, build());
      built = now;
    });
  }

  /** A warning for each setting of the address that means nothing here, as a misspelt one does. */
  oversights() {
    return Object.keys(this.settings)
      .filter((name) => !['game', 'text'].includes(name) && this.option(name) === undefined)
      .map((name) => `the address has “${name}”, which is no rule of this game and is left out`);
  }

  /** @param {string} text */
  reword(text) {
    return reworded(text, this.options);
  }

  /**
   * The place of a setting's control, where its errors are shown.
   * @param {string} name @param {Child[]} content
   */
  field(name, ...content) {
    const element = h('div', {class: 'field', 'data-option': name}, content);
    this.fields.set(name, element);
    return element;
  }

  /**
   * Puts a refusal beside its field, in place of any earlier one.
   * @param {import('./api.js').Refusal} [refusal]
   */
  blame(refusal) {
    for (const element of document.querySelectorAll('.field [aria-invalid]')) {
      for (const name of ['aria-invalid', 'aria-errormessage']) element.removeAttribute(name);
    }
    document.querySelector('.field > .error')?.remove();
    if (!refusal) return undefined;
    const field = [refusal.option ?? '', ...([400, 413].includes(refusal.status) ? ['text'] : [])]
      .map((name) => this.fields.get(name))
      .find((element) => element?.isConnected && !element.hidden);
    if (!field) return undefined;
    const id = newId();
    field.append(h('p', {id, class: 'error', role: 'alert'}, this.reword(refusal.message)));
    for (const input of field.querySelectorAll('input, textarea, select')) {
      input.setAttribute('aria-invalid', 'true');
      input.setAttribute('aria-errormessage', id);
    }
    field.closest('details')?.setAttribute('open', '');
    return field;
  }
}
