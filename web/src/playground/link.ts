// A link carries files and a game after its `#`, which no server sees.

import { type Files, isPath, LIMIT } from "./project";

export interface Shared {
  path: string;
  /** None, for an example as it is built in. */
  files: Files;
  game?: SavedGame;
}

export interface SavedGame {
  claim?: number;
  set: Record<string, string>;
  moves: string[];
}

const MOST_FILES = 200;

export async function writeLink(shared: Shared): Promise<string> {
  const packed = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(hash: string): Promise<string> {
  const bytes = Uint8Array.from(atob(hash.slice(1).replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  let size = 0;
  const counted = new TransformStream<Uint8Array<ArrayBuffer>>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > LIMIT) throw new RangeError();
      next.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(counted);
  const reader = unpacked.pipeThrough(new TextDecoderStream("utf-8", { fatal: true })).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) text += part.value;
  return text;
}

const isTexts = (value: unknown): value is Files =>
  value instanceof Object && Object.values(value).every((it) => typeof it === "string");

export function isGame(value: unknown): value is SavedGame {
  const { claim, set, moves } = Object(value);
  return (claim === undefined || Number.isInteger(claim)) && isTexts(set) && Array.isArray(moves) && isTexts(moves);
}

function isShared(value: unknown): value is Shared {
  const { path, files, game } = Object(value);
  if (typeof path !== "string" || !isTexts(files) || (game !== undefined && !isGame(game))) return false;
  return Object.keys(files).length <= MOST_FILES && [path, ...Object.keys(files)].every(isPath);
}

/** Throws an error whose message is for the user. */
export async function readLink(hash: string): Promise<Shared> {
  let why = "It is damaged, or was cut short.";
  try {
    const shared: unknown = JSON.parse(await unpack(hash));
    if (isShared(shared)) return shared;
  } catch (error) {
    if (error instanceof RangeError) why = `It holds more than ${LIMIT / 1e6} MB.`;
  }
  throw new Error(`This link cannot be opened. ${why} Your own files are as they were.`);
}
