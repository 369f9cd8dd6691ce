// A file that is too long for a link stays in this browser, and the link has its key instead.

export const LONGEST_LINKED = 30000;
const SPARE = 20; // that only the back button may want

/** @type {Map<string, string>} */
const texts = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {string | undefined} the latest text, unless it was known before */
let newest;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open('oddsmith');
  request.onupgradeneeded = () => request.result.createObjectStore('texts');
  return resultOf(request);
}

/**
 * Nothing where the browser stores nothing. A text then lasts as long as the page.
 * @template Result @param {(store: IDBObjectStore) => IDBRequest<Result>} use
 */
function stored(use) {
  database = database ?? open();
  return database
    .then((opened) => resultOf(use(opened.transaction('texts', 'readwrite').objectStore('texts'))))
    .catch(() => undefined);
}

/** @param {string} text */
const knownKey = (text) => [...texts].find(([, known]) => known === text)?.[0];

/**
 * Keys sort by age.
 * @param {string} text
 */
export function keyOf(text) {
  const known = knownKey(text);
  if (!known || text !== newest) newest = known ? undefined : text;
  if (known) return known;
  const key = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  texts.set(key, text);
  stored((store) => store.put(text, key));
  return key;
}

/** @param {string} key @returns {Promise<string | undefined>} */
export async function textAt(key) {
  const text = texts.get(key) ?? (await stored((store) => store.get(key)));
  if (text) texts.set(key, text);
  return text;
}

/** @param {string} text which the last keystroke made, and which may be stored for nothing else */
export function forgetDraft(text) {
  if (text !== newest) return;
  const key = knownKey(text);
  if (key && texts.delete(key)) stored((store) => store.delete(key));
}

/** @param {(key: string) => boolean} isWanted */
export async function tidyUp(isWanted) {
  const keys = (await stored((store) => store.getAllKeys())) ?? [];
  for (const key of keys.filter((each) => !isWanted(`${each}`)).slice(0, -SPARE))
    stored((store) => store.delete(key));
}
