// What Emscripten makes of library.cpp.
export default function instantiate(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object,
}): Promise<{
  HEAPU8: Uint8Array,
  _is_out_of_memory(): number,
  _room_for_request(size: number): number,
  _answer_request(headSize: number, hasBody: boolean): number,
  _reply_address(): number,
  _reply_size(): number,
}>;
