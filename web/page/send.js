// How a request reaches the library.

/**
 * @param {string} address what follows api/ @param {Blob | undefined} body @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export const send = (address, body, signal) =>
  fetch(`api/${address}`, {signal, method: body ? 'POST' : 'GET', body});
