import { type PageOptions, PageService } from "./page_service.js";
import { Player } from "./player.js";
import type { Command, Report } from "./protocol.js";
import { serve } from "./rpc.js";

/** worker.ts, bundled. A blob needs no file of its own, so it works with any bundler, from another site and from a disk. */
declare const WORKER_SOURCE: string;

let workerAddress: string | undefined;
let areWorkersRefused = false;

/** Nothing, if the browser or the page's content security policy does not allow one. */
async function startWorker(): Promise<Worker | undefined> {
    let worker: Worker | undefined;
    areWorkersRefused ||= !(await new Promise<boolean>((settle) => {
        worker = new Worker((workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }))));
        worker.onmessage = ({ data }: MessageEvent<boolean>) => {
            settle(data);
        };
        worker.onerror = () => {
            settle(false);
        };
    }).catch(() => false));
    if (!areWorkersRefused) return worker;
    worker?.terminate();
    return undefined;
}

/** Runs a `Player` on a canvas: in a worker of its own where it can, and otherwise on the page's thread. */
export class PlayerThread {
    readonly #control = new MessageChannel();
    readonly #page = new MessageChannel();
    #worker: Worker | undefined;
    #player: Player | undefined;
    #isStopped = false;

    constructor(canvas: HTMLCanvasElement, wantsWorker: boolean, page: PageOptions, onReport: (report: Report) => void) {
        const service = new PageService(page);
        serve(this.#page.port1, service);
        this.#control.port1.onmessage = ({ data }: MessageEvent<Report>) => {
            if (!this.#isStopped) onReport(data);
        };
        void this.#start(canvas, wantsWorker);
    }

    send(command: Command): void {
        this.#control.port1.postMessage(command);
    }

    stop(): void {
        this.#isStopped = true;
        this.#worker?.terminate();
        this.#player?.stop();
        this.#control.port1.close();
        this.#page.port1.close();
    }

    async #start(canvas: HTMLCanvasElement, wantsWorker: boolean): Promise<void> {
        const ports = { control: this.#control.port2, page: this.#page.port2 };
        const worker = (this.#worker = wantsWorker ? await startWorker() : undefined);
        if (this.#isStopped) {
            worker?.terminate();
        } else if (worker) {
            const setup = { ...ports, canvas: canvas.transferControlToOffscreen() };
            worker.postMessage(setup, Object.values(setup));
        } else {
            this.#player = new Player({ ...ports, canvas });
        }
    }
}
