// The library's WebAssembly module, as a function from a request to its reply.
import instantiate from './oddsmith.js';

/** @param {WebAssembly.Module} compiled */
export async function startLibrary(compiled) {
  const module = await instantiate({
    instantiateWasm(imports, receive) {
      receive(new WebAssembly.Instance(compiled, imports));
      return {};
    },
  });
  /** @param {string} address what follows api/ on a server @param {Uint8Array} [body] */
  const ask = (address, body) => {
    const [, path, query] = /^([^?]*)\??(.*)$/s.exec(address) ?? [];
    const words = [path, ...[...new URLSearchParams(query)].flat()];
    const head = new TextEncoder().encode(
      words.map((word) => `${word.replaceAll('\0', '\uFFFD')}\0`).join(''),
    );
    const at = module._room_for_request(head.length + (body?.length ?? 0));
    module.HEAPU8.set(head, at);
    module.HEAPU8.set(body ?? [], at + head.length);
    const status = module._answer_request(head.length, body !== undefined);
    const first = module._reply_address();
    return {
      status,
      body: module.HEAPU8.slice(first, first + module._reply_size()),
      memory: module.HEAPU8.length,
    };
  };
  return /** @type {typeof ask} */ (address, body) => {
    try {
      return ask(address, body);
    } catch (error) {
      throw module._is_out_of_memory() ? new RangeError('out of memory') : error;
    }
  };
}
