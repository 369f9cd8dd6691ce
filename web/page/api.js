// Asking the server.

export class Refusal extends Error {
  /**
   * @param {string} text @param {number} status @param {string} [option] the one at fault
   * @param {Reading[]} [readings] of a file that has several
   */
  constructor(text, status, option, readings) {
    super(text);
    this.status = status;
    this.option = option;
    this.readings = readings;
  }
}

/** @param {Question} question @param {AbortSignal} [signal] */
export async function send({game, command, settings, file}, signal) {
  const query = new URLSearchParams();
  for (const [name, text] of Object.entries(settings)) {
    for (const line of text.split('\n').filter(Boolean)) query.append(name, line); // lines repeat an option
  }
  const address = `api/${command ? `${command}/` : ''}${game}?${query}`;
  const response = await fetch(address, {signal, method: file === undefined ? 'GET' : 'POST', body: file});
  if (response.ok) return response;
  const {error, option, readings} = await response.json();
  throw new Refusal(error, response.status, option, readings);
}

/** @param {Question} question @param {AbortSignal} [signal] @returns {Promise<Reply<any>>} */
export async function ask(question, signal) {
  const response = await send(question, signal);
  const list = (/** @type {string} */ header) =>
    response.headers.get(header)?.split(',').map(decodeURIComponent);
  return {
    data: await response.json(),
    warnings: list('Oddsmith-Warnings') ?? [],
    notes: list('Oddsmith-Notes') ?? [],
  };
}

/** @returns {Promise<Catalogue>} */
export const loadCatalogue = async () => (await ask({game: 'games', settings: {}})).data;

/** @param {string} name of a file in data/examples/ */
export const loadExample = async (name) => (await fetch(`examples/${name}`)).text();
