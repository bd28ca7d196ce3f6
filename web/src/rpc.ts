// Calls between threads. Arguments and results are copied, and a failure arrives as a StarwheelError.
import { asStarwheelError, type ErrorFields, fieldsOfError, StarwheelError } from "./error.js";

type Call = [id: number, method: string, args: unknown[]];
type Answer = [id: number, error: ErrorFields | undefined, result?: unknown];

/** Answers the calls that `connect` makes at the port's other end. Every method of `service` returns a promise. */
export function serve(port: MessagePort, service: object): void {
    port.onmessage = ({ data: [id, method, args] }: MessageEvent<Call>) => {
        const answer = (...outcome: Answer) => {
            port.postMessage(outcome);
        };
        const result = Reflect.apply(Reflect.get(service, method) as () => unknown, service, args) as Promise<unknown>;
        result
            .then((value) => {
                answer(id, undefined, value);
            })
            .catch((thrown: unknown) => {
                answer(id, fieldsOfError(asStarwheelError(thrown)));
            });
    };
}

export function connect(port: MessagePort): object {
    const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
    let calls = 0;
    port.onmessage = ({ data: [id, error, result] }: MessageEvent<Answer>) => {
        if (error) waiting.get(id)?.reject(new StarwheelError(...error));
        else waiting.get(id)?.resolve(result);
        waiting.delete(id);
    };
    const caller = (method: string) => (...args: unknown[]) =>
        new Promise((resolve, reject) => {
            waiting.set(++calls, { resolve, reject });
            port.postMessage([calls, method, args] satisfies Call);
        });
    return new Proxy({}, { get: (_target, method: string) => caller(method) });
}
