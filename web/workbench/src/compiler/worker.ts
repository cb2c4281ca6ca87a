/** Runs Python, away from the page. */

import type { loadPyodide } from "pyodide";
import type { Reply, Request } from "./messages";

declare const COMPILER: { folder: string; sizes: Record<string, number> };
type Answer = (job: string, given: string, report: (progress: string) => void) => string;

const folder = new URL(`${COMPILER.folder}/`, import.meta.url).href;
const reply = (message: Reply) => postMessage(message);

/** Pyodide tells nothing of its downloads, so they are counted as they pass. */
function countDownloads(): void {
  const counted = Object.entries(COMPILER.sizes).filter(([name]) => !name.endsWith(".mjs"));
  const total = counted.reduce((sum, [, size]) => sum + size, 0);
  const plain = fetch;
  let arrived = 0;
  const count = async (response: Response) => {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      arrived += part.value.length;
      reply({ loading: Math.min(1, arrived / total) });
    }
  };
  globalThis.fetch = async (...request) => {
    try {
      const response = await plain(...request);
      if (!response.ok) throw new Error(`${response.url} is missing`);
      count(response.clone()).catch(giveUp);
      return response;
    } catch (error) {
      giveUp(error); // Pyodide would not say; the page now ends this worker
      return new Promise<never>(() => undefined);
    }
  };
}

function giveUp(error: unknown): void {
  reply({ broken: error instanceof Error ? error.message : String(error) });
}

async function library(): Promise<Uint8Array> {
  const { body } = await fetch(`${folder}library.bin`);
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unpacked.arrayBuffer());
}

async function start(): Promise<Answer> {
  countDownloads();
  const loader = import(`${folder}pyodide.mjs`) as Promise<{ loadPyodide: typeof loadPyodide }>;
  const [python, files] = await Promise.all([
    // With no globals, Python has no way to the network or to the page's storage.
    loader.then((pyodide) => pyodide.loadPyodide({ indexURL: folder, jsglobals: {} })),
    library(),
  ]);
  let at = files.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(files.subarray(0, at))) as [string, number][];
  for (const [name, length] of index) {
    const path = `/library/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, files.subarray(at, (at += length)));
  }
  return python.runPython(
    "import sys; sys.path.insert(0, '/library'); import jobs; jobs.answer",
  ) as Answer;
}

start().then((answer) => {
  onmessage = ({ data }: MessageEvent<Request>) => {
    try {
      reply({ done: answer(data.job, data.arguments, (progress) => reply({ progress })) });
    } catch (error) {
      giveUp(error);
    }
  };
  reply({ ready: true });
}, giveUp);
