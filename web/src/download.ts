import { StarwheelError } from "./error.js";

export async function download(url: string | URL, signal?: AbortSignal): Promise<Response> {
    const failure = (why: string) => new StarwheelError("failed", `cannot fetch ${String(url)}: ${why}`);
    const response = await fetch(url, { signal: signal ?? null }).catch(() => {
        throw failure("its server did not answer, or does not share it with this page");
    });
    if (!response.ok) throw failure(`status ${response.status}`);
    return response;
}
