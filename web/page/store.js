// Where questions are kept. The address holds the one on the screen, as in #/werewolf?players=12: after the #, a
// file may be longer than a server would take. The browser holds the latest of each kind of game on each
// screen, and a shelf of the files that something else has replaced.
import {LONGEST_LINKED, forgetDraft, keyOf, textAt, tidyUp} from './long_texts.js';

/** The settings that hold a file's text. */
export const FILES = ['text', 'source'];
const SHELF_SIZE = 10;

/**
 * @typedef {{settings: Settings, name: string, time: number}} Work named only if its files are a person's own
 * @typedef {{kind?: string, works: Record<string, Work>, shelf: Work[], dormant?: Record<string, Settings>}} Kept
 * @typedef {'sessionStorage' | 'localStorage'} Scope this tab's, or that of all tabs
 */

/** In another site's frame, the page leaves a person's work alone. */
export const isEmbedded = new URLSearchParams(location.search).has('embed');

/** @type {Map<string, string>} what the browser would not store */
const unstored = new Map();

/** @param {Scope} scope @param {string} screen @returns {Kept} */
function read(scope, screen) {
  const nothing = '{"works": {}, "shelf": []}';
  try {
    const stored = unstored.get(scope + screen) || (!isEmbedded && window[scope][`oddsmith/${screen}`]);
    return JSON.parse(stored || nothing);
  } catch {
    return JSON.parse(nothing);
  }
}

/** @param {Scope} scope @param {string} screen @param {Partial<Kept>} changes */
function write(scope, screen, changes) {
  const json = JSON.stringify({...read(scope, screen), ...changes});
  unstored.set(scope + screen, json);
  try {
    if (isEmbedded) return;
    window[scope].setItem(`oddsmith/${screen}`, json);
    unstored.delete(scope + screen);
  } catch {
    // It lasts as long as the page.
  }
}

/** @param {string} name of a file, which in a link may stand as a key */
export const keyName = (name) => `kept-${name}`;

/** @param {Settings} settings */
export const fitsInLink = (settings) =>
  FILES.every((name) => (settings[name] ?? '').length <= LONGEST_LINKED);

/** @param {Settings} settings @returns {Settings} with keys in place of long files */
const packed = (settings) =>
  Object.fromEntries(
    Object.entries(settings).map(([name, text]) =>
      FILES.includes(name) && text.length > LONGEST_LINKED ? [keyName(name), keyOf(text)] : [name, text],
    ),
  );

/**
 * A key from another browser stays a key.
 * @param {Settings} settings
 */
export async function unpacked(settings) {
  const whole = {...settings};
  for (const name of FILES) {
    const text = whole[keyName(name)] && (await textAt(whole[keyName(name)]));
    if (!text) continue;
    whole[name] = text;
    delete whole[keyName(name)];
  }
  return whole;
}

/** @returns {{screen: string, settings?: Settings}} without settings where the address has none */
export function readAddress() {
  const [, screen = '', query] = /^#\/([^?]*)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  return {screen, settings: query === undefined ? query : Object.fromEntries(new URLSearchParams(query))};
}

/** @param {string} screen @param {Settings} settings */
export const addressOf = (screen, settings) =>
  `#/${screen}?${new URLSearchParams(packed(settings)).toString().replaceAll('%2C', ',')}`;

/**
 * The entry is marked, to tell the back button from a link.
 * @param {string} screen @param {Settings} settings @param {boolean} replace the history's last entry
 */
export function writeAddress(screen, settings, replace) {
  try {
    history[replace ? 'replaceState' : 'pushState']({isOurs: true}, '', addressOf(screen, settings));
  } catch {
    // Safari and Firefox refuse a long burst of changes. The next one after it brings the address up to date.
  }
}

/** @param {Settings} a @param {Settings} b */
const haveSameFiles = (a, b) => [...FILES, ...FILES.map(keyName)].every((name) => a[name] === b[name]);

/**
 * @param {string} screen @param {string} kind @param {Settings} settings
 * @param {string} [origin] of files that replace the last ones, and are no edit of them: their name, or '' if
 *     they are not worth a place on the shelf
 */
export function keep(screen, kind, settings, origin) {
  const [own, {works, shelf}] = [read('sessionStorage', screen).works, read('localStorage', screen)];
  const last = own[kind] ?? works[kind];
  const work = {settings: packed(settings), name: origin ?? (last?.name || 'Typed'), time: Date.now()};
  const isSame = (/** @type {Work} */ a, /** @type {Work} */ b) =>
    a && b && haveSameFiles(a.settings, b.settings);
  const earlier = [last, works[kind], ...shelf].find((other) => isSame(other, work));
  if (earlier) Object.assign(work, {name: earlier.name, time: earlier.time});
  const ofOtherTab = isSame(works[kind], last) ? [] : [works[kind]];
  const shelved = [...(origin === undefined ? [] : [last]), ...ofOtherTab, ...shelf]
    .filter((each) => each?.name && !isSame(each, work))
    .filter((each, at, all) => at === all.findIndex((other) => isSame(each, other)));
  write('sessionStorage', screen, {kind, works: {...own, [kind]: work}});
  write('localStorage', screen, {kind, works: {...works, [kind]: work}, shelf: shelved.slice(0, SHELF_SIZE)});
}

/**
 * As this tab left it, or else as any did.
 * @param {string} screen @param {string} [kind] by default the last that was open
 */
export async function recall(screen, kind) {
  const [own, shared] = [read('sessionStorage', screen), read('localStorage', screen)];
  const key = kind ?? own.kind ?? shared.kind ?? '';
  const work = own.works[key] ?? shared.works[key];
  return work && unpacked(work.settings);
}

/** @param {string} screen */
export const shelfOf = (screen) => read('localStorage', screen).shelf;

/**
 * The settings that others have put out of use, to come back when they can.
 * @param {string} screen @param {string} kind
 */
export const dormantIn = (screen, kind) => read('sessionStorage', screen).dormant?.[kind] ?? {};

/** @param {string} screen @param {string} kind @param {Settings} settings */
export const keepDormant = (screen, kind, settings) =>
  write('sessionStorage', screen, {dormant: {...read('sessionStorage', screen).dormant, [kind]: settings}});

/**
 * Frees the drafts of a long file that is being typed.
 * @param {Settings} before @param {Settings} after
 */
export function supersede(before, after) {
  for (const name of FILES) if (before[name] && before[name] !== after[name]) forgetDraft(before[name]);
}

/** @param {string[]} screens all of them */
export function dropUnusedFiles(screens) {
  if (!isEmbedded)
    tidyUp((key) =>
      screens.some((screen) =>
        JSON.stringify([read('sessionStorage', screen), read('localStorage', screen)]).includes(key),
      ),
    );
}
