// The settings of one kind of game on one screen. Controls change them, and everything on the screen watches them.
import {fill, h} from './dom.js';
import {isSample} from './samples.js';
import {FILES, dormantIn, keep, keepDormant, keyName, recall, supersede, writeAddress} from './store.js';

/** The settings that choose how one file is read, or point into it, and would be wrong for another. */
export const TABLE_READING = ['header', 'names', 'shape', 'summary-rows', 'summary-columns'];
/** @type {Record<string, string[]>} */
const OF_ONE_FILE = {
  text: [...TABLE_READING, 'data-shape', 'at', keyName('text')],
  source: [...TABLE_READING, keyName('source')],
};

/**
 * The name under which some settings' files would go on the shelf.
 * @param {Settings} settings @param {string} name
 */
export const originOf = (settings, name) =>
  FILES.some((file) => settings[file] && !isSample(settings[file])) ? name : '';

/**
 * A chance may be typed as 90, for 90%.
 * @param {Option | undefined} option @param {string} text
 */
const asMeant = (option, text) =>
  option?.type === 'rational' && option.most === 1 && Number(text) > 1 ? `${text.trim()}%` : text;

export class Form {
  /**
   * @param {string} screen @param {View} view @param {Catalogue} catalogue @param {Settings} settings
   * @param {(settings: Settings) => void} reopen builds the screen anew, for another kind of game
   */
  constructor(screen, view, catalogue, settings, reopen) {
    this.screen = screen;
    this.view = view;
    this.catalogue = catalogue;
    this.settings = settings;
    this.reopen = reopen;
    this.game = view.game(settings);
    this.kind = kindOf(view, settings);
    this.options = [this.game, 'answer', 'check'].flatMap((name) => this.optionsOf(name));
    /** @type {Reply<any> | undefined} the answer to these very settings, once it has come */
    this.reply = undefined;
    /** @type {Refusal | undefined} the latest, until the next reply */
    this.refusal = undefined;
    /** @type {Refusal | 'opening' | undefined} a file that is not yet open, and so allows no answer */
    this.hindrance = undefined;
    /** @type {Refusal | undefined} why the last change was taken back */
    this.remark = undefined;
    /** @type {((refusal: Refusal) => void) | undefined} what to do if the last change makes no game */
    this.onNoGame = undefined;
    /** @type {(refusal: Refusal) => string} where in its file a fault is */
    this.placeOf = ({data}) => (data.line ? `Line ${data.line}` : '');
    /** The box that is being typed in. One spell of typing is one step of the back button. */
    this.typing = '';
    this.isAmending = false;
    /** @type {{element: Element, update: () => void}[]} */
    this.watchers = [];
    /** @type {Map<string, HTMLElement>} the place of each setting's control */
    this.fields = new Map();
    this.closing = new AbortController();
  }

  /** @param {string} name of a game, a tool or a command */
  optionsOf(name) {
    const {games, tools, commands} = this.catalogue;
    return [...games, ...tools, ...commands].find((entry) => entry.name === name)?.options ?? [];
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
  applies(option, settings = this.settings) {
    const chosen = (/** @type {string} */ name) =>
      (settings[name] || (this.option(name)?.default ?? '')).split(',');
    return Object.entries(option.needs ?? {}).every(([name, choice]) => chosen(name).includes(choice));
  }

  /**
   * The settings that these games or commands take, with some changed. An empty one is left out. A name
   * may also be that of one option.
   * @param {string[]} names @param {Settings} [changes] @returns {Settings}
   */
  settingsFor(names, changes = {}) {
    const taken = names.flatMap((name) => [name, ...this.optionsOf(name).map((option) => option.name)]);
    return Object.fromEntries(
      Object.entries({...this.settings, ...changes})
        .filter(([name, text]) => text && taken.includes(name))
        .map(([name, text]) => [name, asMeant(this.option(name), text)]),
    );
  }

  /**
   * Changes some settings, and sets aside those that no longer go with them.
   * @param {Settings} changes @param {string} [origin] of a file that replaces the last
   */
  set(changes, typing = '', origin = undefined) {
    const settings = {...this.settings, ...changes};
    const dormant = dormantIn(this.screen, this.kind);
    const clashes = (/** @type {Option} */ {name, excludes = []}, /** @type {Settings} */ others) =>
      this.options.some(
        (other) => others[other.name] && (excludes.includes(other.name) || other.excludes?.includes(name)),
      );
    for (const option of this.options) {
      const {name} = option;
      if (name in changes) {
        delete dormant[name];
      } else if (clashes(option, changes) || (this.applies(option) && !this.applies(option, settings))) {
        // A switch that another rule has turned off stays off.
        if (settings[name] && !(option.type === 'flag' && this.applies(option, settings)))
          dormant[name] = settings[name];
        delete settings[name];
      } else if (dormant[name] && this.applies(option, settings) && !clashes(option, settings)) {
        settings[name] = dormant[name];
        delete dormant[name];
      }
    }
    keepDormant(this.screen, this.kind, dormant);
    this.replace(Object.fromEntries(Object.entries(settings).filter(([, text]) => text)), origin, typing);
  }

  /**
   * Sets a file's text. With an origin, or another first line, it is another file.
   * @param {string} name @param {string} text @param {string} [origin]
   */
  setFile(name, text, origin = undefined) {
    const firstLine = (/** @type {string} */ whole) => whole.slice(0, 2000).split('\n')[0];
    const isOther = origin !== undefined || firstLine(text) !== firstLine(this.value(name));
    const stale =
      name === 'text' && 'source' in this.settings ? ['data-shape', keyName(name)] : OF_ONE_FILE[name];
    const changes = {...Object.fromEntries(stale.map((each) => [each, ''])), [name]: text};
    const isWiped = isOther && text.length < this.value(name).length / 4; // as by typing over all of it
    const from = origin ?? (isWiped ? 'Typed' : undefined);
    const named = from && originOf({...this.settings, ...changes}, from);
    this.set(isOther ? changes : {[name]: text}, origin === undefined ? name : '', named);
  }

  /**
   * Every change comes through here: to the store, to the address, and to the screen.
   * @param {Settings} settings @param {string} [origin] as the store takes it
   */
  replace(settings, origin = undefined, typing = '') {
    const kind = kindOf(this.view, settings);
    const goesOn = typing !== '' && typing === this.typing;
    if (goesOn) supersede(this.settings, settings);
    keep(
      this.screen,
      kind,
      settings,
      origin ?? (kind === this.kind ? undefined : originOf(settings, 'Typed')),
    );
    if (this.closing.signal.aborted) return; // a file has taken long to open
    writeAddress(this.screen, settings, goesOn || this.isAmending);
    if (kind === this.kind) this.show(settings, typing);
    else this.reopen(settings);
  }

  /**
   * Makes a change as part of the last one.
   * @param {() => void} change
   */
  amend(change) {
    this.isAmending = true;
    change();
    this.isAmending = false;
  }

  /**
   * Goes to another kind of game, as it was left.
   * @param {string} kind @param {Settings} [carried] what goes along
   */
  async choose(kind, carried = {}) {
    if (kind === this.kind) return;
    const settings = {...((await recall(this.screen, kind)) ?? this.view.starter(kind)), ...carried};
    this.replace(settings, originOf(settings, 'Typed'));
  }

  /** @param {Settings} settings */
  show(settings, typing = '') {
    Object.assign(this, {settings, typing, hindrance: undefined, remark: undefined});
    if (!this.isAmending) this.onNoGame = undefined;
    this.notify();
  }

  /** @param {Refusal | 'opening'} hindrance */
  hinder(hindrance) {
    this.hindrance = hindrance;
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
   * A part of the screen that is built anew whenever any of its `keys` changes.
   * @param {() => unknown[]} keys @param {() => Child} build
   */
  section(keys, build) {
    const element = h('div', {class: 'contents'});
    /** @type {unknown[] | undefined} */
    let built;
    return this.watch(element, () => {
      const now = keys();
      if (built?.length !== now.length || now.some((key, at) => key !== built?.[at])) fill(element, build());
      built = now;
    });
  }

  /** The settings of the address that mean nothing here, as a misspelt one does. */
  oversights() {
    return Object.keys(this.settings).filter(
      (name) => !['game', ...FILES].includes(name) && !this.option(name),
    );
  }
}

/** @param {View} view @param {Settings} settings */
export const kindOf = (view, settings) => (view.kind ?? view.game)(settings);
