// The script of the file that the studio saves for OBS. export/obs-file.ts writes the rest of it.
import { useWasm } from "../../src/index.js";
import { fromBase64 } from "../base64.js";
import { embeddedText, embeddedWasm } from "../embedded.js";
import { playAlone, type Show } from "./play.js";

const { files, ...show } = JSON.parse(embeddedText("show")) as Show & { files: [path: string, base64: string][] };
const wasm = embeddedWasm();
useWasm(wasm, wasm);
playAlone(show, new Map(files.map(([path, code]) => [path, new Blob([fromBase64(code)])])));
