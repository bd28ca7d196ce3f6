/** The program's exit statuses 1, 2 and 3. */
export type ErrorCode = "failed" | "bad-input" | "flashing";

/** `message` has the place, the cause and a hint; `reason` has the cause alone. */
export class StarwheelError extends Error {
    override readonly name = "StarwheelError";

    constructor(
        readonly code: ErrorCode,
        message: string,
        readonly reason = message,
        /** In the scene's text, from 1; or 0. */
        readonly line = 0,
        readonly column = 0,
    ) {
        super(message);
    }
}

export function asStarwheelError(thrown: unknown): StarwheelError {
    if (thrown instanceof StarwheelError) return thrown;
    return new StarwheelError("failed", thrown instanceof Error ? thrown.message : String(thrown));
}

/** @internal A copy between threads would lose all but an error's message. */
export type ErrorFields = ConstructorParameters<typeof StarwheelError>;

/** @internal */
export function fieldsOfError({ code, message, reason, line, column }: StarwheelError): ErrorFields {
    return [code, message, reason, line, column];
}
