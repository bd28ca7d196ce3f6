export function toBase64(bytes: Uint8Array): string {
    // A call takes only so many arguments.
    const step = 2 ** 14;
    let binary = "";
    for (let at = 0; at < bytes.length; at += step) binary += String.fromCharCode(...bytes.subarray(at, at + step));
    return btoa(binary);
}

export function toBase64Url(bytes: Uint8Array): string {
    return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Reads either alphabet. */
export function fromBase64(code: string): Uint8Array<ArrayBuffer> {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

export async function bytesOf(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await file.arrayBuffer());
}
