import { StarwheelError } from "./error.js";
import { longestSilenceMs } from "./limits.js";

export interface Download {
    /** After any redirection. */
    url: string;
    bytes: ArrayBuffer;
}

/** Fetches a file. It stops at `mostBytes`, so an endless answer cannot fill the page's memory, and when the server falls silent. */
export async function download(url: string | URL, mostBytes: number): Promise<Download> {
    const silence = new AbortController();
    let timer: number | undefined;
    const restartTimer = () => {
        clearTimeout(timer);
        timer = setTimeout(() => {
            silence.abort();
        }, longestSilenceMs);
    };
    const fail = (why: string): never => {
        const cause = silence.signal.aborted ? `its server sent nothing for ${longestSilenceMs / 1000} seconds` : why;
        throw new StarwheelError("failed", `cannot fetch ${String(url)}: ${cause}`);
    };
    let length = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, next) {
            restartTimer();
            next.enqueue(chunk);
            if ((length += chunk.length) > mostBytes) next.terminate();
        },
    });
    restartTimer();
    try {
        const response = await fetch(url, { signal: silence.signal }).catch(() =>
            fail("its server did not answer, or does not share it with this page"),
        );
        if (!response.ok) fail(`status ${response.status}`);
        const bytes = await new Response(response.body?.pipeThrough(meter)).arrayBuffer().catch(() => fail("it broke off"));
        if (length > mostBytes) throw new StarwheelError("bad-input", `${String(url)} is over the limit of ${mostBytes} bytes`);
        return { url: response.url, bytes };
    } finally {
        clearTimeout(timer);
    }
}

/**
 * A scene names files by their paths, in which `#`, `?` and `%` are ordinary characters. A whole address, a query
 * after the file's extension and an escape such as `%20` keep their meaning.
 */
export function addressOfPath(path: string): string {
    if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(path)) return path;
    const [, file = path, query = ""] = /^(.*?\.\w+)(\?.*)$/s.exec(path) ?? [];
    return file.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent) + query;
}
