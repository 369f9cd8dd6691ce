// How a request reaches the library where there is no server: this takes the place of the page's send.js.
// The library runs in workers, and work is stopped by ending its worker.

const TIME_LIMIT_S = 30;
const WAYS_OUT = 'ask about a smaller game, or use the command line';
const GRACE_MS = 60; // most work that is cancelled ends sooner than a new worker would start
const MOST_KEPT_BYTES = 256 << 20; // a worker never gives memory back
const MOST_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency || 2, 2), 4);

const compiling = fetch('oddsmith.wasm', {cache: 'no-cache'})
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));
navigator.serviceWorker?.register('offline.js').catch(() => 'then the page needs the network');

/** @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let working = 0;

/** @param {number} status @param {string} error */
const refusal = (status, error) => new Response(JSON.stringify({error}), {status});

/** @param {string} failure */
const causeOf = (failure) =>
  /memory|allocation/i.test(failure) // the library's words, or the browser's own
    ? refusal(422, `the work ran out of memory; ${WAYS_OUT}`)
    : refusal(500, 'a fault in oddsmith ended the work');

/** @param {object} request @param {AbortSignal} [signal] @returns {Promise<Response>} */
function work(request, signal) {
  const worker = idle.pop() ?? new Worker('worker.js', {type: 'module'});
  const finished = new AbortController();
  return new Promise((resolve) => {
    const finish = (/** @type {Response} */ response, isReusable = false) => {
      if (finished.signal.aborted) return;
      finished.abort();
      clearTimeout(timer);
      if (isReusable) idle.push(worker);
      else worker.terminate();
      resolve(response);
    };
    const tooLong = `the work is past the time limit of ${TIME_LIMIT_S} s; ${WAYS_OUT}`;
    const timer = setTimeout(() => finish(refusal(422, tooLong)), TIME_LIMIT_S * 1000);
    const cancel = () => setTimeout(() => finish(refusal(400, 'the work was stopped')), GRACE_MS);
    signal?.addEventListener('abort', cancel, {signal: finished.signal});
    worker.onerror = () => finish(refusal(500, 'this browser could not start the work'));
    worker.onmessage = ({data: {failure, status, body, memory}}) =>
      failure ? finish(causeOf(failure)) : finish(new Response(body, {status}), memory <= MOST_KEPT_BYTES);
    worker.postMessage(request);
  });
}

/**
 * @param {string} address what follows api/ on a server @param {Blob | undefined} body @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(address, body, signal) {
  const compiled = await compiling;
  if (working < MOST_WORKERS) ++working;
  else await new Promise((resume) => waiting.push(() => resume(undefined)));
  try {
    return signal?.aborted
      ? refusal(400, 'the work was stopped')
      : await work({compiled, address, body}, signal);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else --working;
  }
}
