/** Shares one piece of asynchronous work between all who ask for the same key. After a failure, the next to ask tries again. */
export class LatestResult<T> {
    #latest: { key: string; result: Promise<T> } | undefined;

    get(key: string, work: () => Promise<T>): Promise<T> {
        if (this.#latest?.key === key) return this.#latest.result;
        const result = work();
        this.#latest = { key, result };
        result.catch(() => {
            if (this.#latest?.result === result) this.forget();
        });
        return result;
    }

    forget(): void {
        this.#latest = undefined;
    }
}
