import { StarwheelError } from "./error.js";

export interface Download {
    /** After any redirection. */
    url: string;
    bytes: ArrayBuffer;
}

/** Fetches a file. It stops at `mostBytes`, so an endless answer cannot fill the page's memory. */
export async function download(url: string | URL, mostBytes: number, signal?: AbortSignal): Promise<Download> {
    const fail = (why: string): never => {
        throw new StarwheelError("failed", `cannot fetch ${String(url)}: ${why}`);
    };
    const response = await fetch(url, { signal: signal ?? null }).catch(() =>
        fail("its server did not answer, or does not share it with this page"),
    );
    if (!response.ok) fail(`status ${response.status}`);
    let length = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, next) {
            next.enqueue(chunk);
            if ((length += chunk.length) > mostBytes) next.terminate();
        },
    });
    const bytes = await new Response(response.body?.pipeThrough(meter)).arrayBuffer().catch(() => fail("it broke off"));
    if (length > mostBytes) throw new StarwheelError("bad-input", `${String(url)} is over the limit of ${mostBytes} bytes`);
    return { url: response.url, bytes };
}
