// The module that Emscripten makes of native/module.cpp.

interface Module {
  HEAPU8: Uint8Array;
  _morris_resize_mailbox(size: number): number;
  _morris_mailbox_size(): number;
  _morris_begin(): number;
  _morris_attempt(call: number): void;
  _morris_receive(call: number, index: number): void;
  _morris_end(call: number): void;
}

export default function createModule(options: {
  wasmBinary: ArrayBuffer;
  locateFile: () => string;
}): Promise<Module>;
