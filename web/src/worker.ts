// The script of an element's worker. The build puts it into the package as text.
import { Player } from "./player.js";
import type { PlayerSetup } from "./protocol.js";

onmessage = ({ data }: MessageEvent<PlayerSetup>) => new Player(data);
// Some browsers have workers, but cannot animate a canvas in one.
postMessage(typeof requestAnimationFrame === "function" && new OffscreenCanvas(1, 1).getContext("2d") !== null);
