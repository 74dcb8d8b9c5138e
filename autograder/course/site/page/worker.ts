// Runs Python, so that nothing a student's code does can freeze the page. host.py does the rest.

import { loadPyodide } from "pyodide";
import { font } from "./font";

const TICK_MILLISECONDS = 50;
const TICK_SIGNAL = 2;
const WASM_PAGE = 65_536;

export type Call = { name: string; parameters: unknown[] };
export type News =
  | { kind: "loading"; share: number }
  | { kind: "running"; line: string; first: number; file: string }
  | { kind: "printed"; text: string }
  | { kind: "answer"; value?: unknown; refusal?: string }
  | { kind: "failure"; reason: string };

const tell = (news: News) => postMessage(news);
let memoryLimit = Number.POSITIVE_INFINITY;

/** The files are gzipped by the builder, since a plain host would send them as they are. */
async function download(address: string, onBytes: (count: number) => void): Promise<ArrayBuffer> {
  const { ok, body } = await fetch(address);
  if (!ok || !body) throw new Error(`${address} could not be fetched.`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** An `import` cannot wait for a promise. */
function downloadNow(address: string): Uint8Array | null {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  tell({ kind: "loading", share: 0.5 });
  try {
    request.send();
    return request.status === 200 ? new Uint8Array(request.response) : null;
  } catch {
    return null;
  } finally {
    tell({ kind: "loading", share: 1 });
  }
}

/** Python looks at this again and again. It sees a signal now and then, on which the host checks the limits. */
function ticker(): Uint8Array {
  let due = 0;
  const buffer = {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + TICK_MILLISECONDS;
      return TICK_SIGNAL;
    },
    set 0(_: number) {},
  };
  return buffer as unknown as Uint8Array;
}

/** Past the limit, Python raises MemoryError on the student's line, and the tab stays alive. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * WASM_PAGE > memoryLimit) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

function measurer(): (words: string, size: number, bold: boolean) => number {
  const pen = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  return (words, size, bold) => {
    pen.font = font(size, bold);
    return pen.measureText(words).width;
  };
}

async function start(files: Record<string, string>, bytes: number): Promise<(call: string) => string> {
  let received = 0;
  const get = (name: string) =>
    download(files[name] ?? "", (count) => {
      received += count;
      tell({ kind: "loading", share: (0.8 * received) / bytes });
    });
  const [wasm, script, library, kit] = await Promise.all([
    get("wasm"),
    get("script"),
    get("library"),
    get("kit"),
  ]);
  const asAddress = (data: ArrayBuffer, type: string) => URL.createObjectURL(new Blob([data], { type }));
  // Pyodide has no setting for where its WebAssembly is. It fetches nothing else but the library.
  const served = {
    wasm: asAddress(wasm, "application/wasm"),
    library: asAddress(library, "application/zip"),
  };
  const realFetch = fetch;
  self.fetch = (address) => realFetch(String(address).endsWith(".wasm") ? served.wasm : served.library);
  limitMemory();
  const pyodide = await loadPyodide({
    indexURL: location.href,
    createPyodideModule: (await import(asAddress(script, "text/javascript"))).default,
    lockFileContents: files.lock ?? "",
    env: { HOME: "/lab", PYTHONHASHSEED: "0" },
  });
  tell({ kind: "loading", share: 0.9 });
  pyodide.unpackArchive(kit, "zip", { extractDir: "/lab" });
  const page = {
    tell: (news: string) => tell(JSON.parse(news)),
    measure: measurer(),
    numpy: () => downloadNow(files.numpy ?? "") ?? undefined,
    limit_memory: (limit: number) => {
      memoryLimit = limit;
    },
  };
  const host = pyodide.runPython(
    "from autograder.course.site.host import Host; lambda page: Host(page).answer",
  )(page);
  pyodide.setInterruptBuffer(ticker());
  return host;
}

let host: (call: string) => string;

self.onmessage = async ({ data }: MessageEvent<Call>) => {
  try {
    if (data.name === "start") host = await start(...(data.parameters as Parameters<typeof start>));
    tell({ kind: "answer", ...(data.name === "start" ? {} : JSON.parse(host(JSON.stringify(data)))) });
  } catch (error) {
    tell({ kind: "failure", reason: String(error) });
  }
};
