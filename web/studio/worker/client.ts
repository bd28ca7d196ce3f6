import { StarwheelError } from "../../src/error.js";
import { PageService } from "../../src/page_service.js";
import { connect, serve } from "../../src/rpc.js";
import { embeddedText } from "../embedded.js";
import type { ExportOutput, ExportPlan } from "../export/settings.js";
import type { Files } from "../model/work.js";
import type { Jobs } from "./jobs.js";

/** What the page does for the studio's worker: beside lending files, it takes what an export writes. */
export class StudioPageService extends PageService implements ExportOutput {
    output: ExportOutput | undefined;

    async write(bytes: Uint8Array<ArrayBuffer>, position: number): Promise<void> {
        await this.output?.write(bytes, position);
    }

    async progress(frames: number, plan: ExportPlan): Promise<void> {
        await this.output?.progress(frames, plan);
    }
}

let scriptAddress: string | undefined;

/** The page's end of a worker. */
export class StudioWorker {
    readonly service: StudioPageService;
    readonly #jobs: Jobs;
    readonly #worker: Worker;
    readonly #ports: MessagePort[];
    readonly #failure: Promise<never>;

    constructor(files: Files) {
        // WebKitGTK crashes if an encoder is the first to use its media library. This question starts that library.
        document.createElement("video").canPlayType("video/mp4");
        scriptAddress ??= URL.createObjectURL(new Blob([embeddedText("worker")], { type: "text/javascript" }));
        const [forJobs, forPage] = [new MessageChannel(), new MessageChannel()];
        this.#ports = [forJobs.port1, forPage.port1];
        this.#jobs = connect(forJobs.port1) as Jobs;
        serve(forPage.port1, (this.service = new StudioPageService({ files: () => files })));
        this.#worker = new Worker(scriptAddress);
        this.#worker.postMessage(null, [forJobs.port2, forPage.port2]);
        this.#failure = new Promise((_, reject) => {
            this.#worker.onerror = ({ message }) => {
                reject(new StarwheelError("failed", message || "the browser could not start a worker"));
            };
        });
    }

    run<T>(job: (jobs: Jobs) => Promise<T>): Promise<T> {
        return Promise.race([job(this.#jobs), this.#failure]);
    }

    /** Ends it at once, even in the middle of a frame. Its jobs never settle. */
    stop(): void {
        for (const port of this.#ports) port.close();
        this.#worker.terminate();
    }
}
