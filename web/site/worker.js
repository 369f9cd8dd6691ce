// Answers one request at a time. After a failure it is of no more use.
import {startLibrary} from './library.js';

/** @type {ReturnType<typeof startLibrary> | undefined} */
let library;

addEventListener('message', async (/** @type {MessageEvent} */ {data: {compiled, address, body}}) => {
  try {
    library = library ?? startLibrary(compiled);
    const reply = (await library)(address, body && new Uint8Array(await body.arrayBuffer()));
    postMessage(reply, {transfer: [reply.body.buffer]});
  } catch (error) {
    postMessage({failure: `${error}`});
  }
});
