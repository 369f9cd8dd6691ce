// Asking the library.
import {send} from './send.js';

export class Refusal extends Error {
  /** @param {number} status 0 where the library did not answer @param {RefusalData} data */
  constructor(status, data) {
    super(data.error);
    this.status = status;
    this.data = data;
  }
}

/**
 * Equal, without a look at each character of a long file.
 * @param {Question | undefined} a @param {Question | undefined} b
 */
export function isSameQuestion(a, b) {
  const key = (/** @type {Question | undefined} */ question) => JSON.stringify({...question, files: 0});
  const [one, other] = [a, b].map((question) => Object.values(question?.files ?? {}));
  return key(a) === key(b) && one.length === other.length && one.every((file, at) => file === other[at]);
}

/**
 * Any failure is thrown as a Refusal, whose `option` is the setting at fault.
 * @param {string} prefix @param {Question} question @param {AbortSignal} [signal]
 */
async function request(prefix, {game, command, settings, files = {}}, signal) {
  const query = new URLSearchParams();
  for (const [name, text] of Object.entries(settings)) {
    for (const line of text.split('\n').filter(Boolean)) query.append(name, line); // lines repeat an option
  }
  const parts = Object.values(files).map((file) => new Blob([file]));
  if (parts.length > 1) query.set('data-from', `${parts[0].size}`);
  const address = `${prefix}${command ? `${command}/` : ''}${game}?${query}`;
  const response = await send(address, parts.length > 0 ? new Blob(parts) : undefined, signal);
  if (response.ok) return response;
  const data = await response.json();
  const names = Object.keys(files);
  const ofFiles = data.file === 'first' ? names[0] : names[names.length - 1];
  if (data.file || (!data.option && [400, 413].includes(response.status))) data.option = ofFiles;
  throw new Refusal(response.status, data);
}

/** @param {unknown} error */
export const asRefusal = (error) =>
  error instanceof Refusal ? error : new Refusal(0, {error: 'oddsmith did not answer; is it still running?'});

/** @param {Question} question @param {AbortSignal} [signal] @returns {Promise<Reply<any>>} */
export const ask = async (question, signal) => (await request('page/', question, signal)).json();

/** @param {Question} question @param {string} format */
export const answerAsFile = async (question, format) =>
  (await request('', {...question, settings: {...question.settings, format}})).blob();

/** @param {Blob} file in any encoding that the library reads */
export const textOf = async (file) =>
  (await request('page/', {game: 'text', settings: {}, files: {text: file}})).text();

/** @returns {Promise<Catalogue>} */
export const loadCatalogue = async () => (await request('page/', {game: 'games', settings: {}})).json();
