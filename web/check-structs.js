// Has the C compiler compare src/structs.ts with starwheel.h, so that the two cannot drift apart.
import { execFileSync } from "node:child_process";

// The C types that each field type stands for. An enum's type is unsigned.
const hasType = {
    int: (field) => `_Generic(${field}, int: 1, unsigned: 1, default: 0)`,
    flag: (field) => `_Generic(${field}, int: 1, default: 0)`,
    double: (field) => `_Generic(${field}, double: 1, default: 0)`,
    text: (field) => `_Generic(${field}, const char*: 1, default: 0)`,
    pointer: (field) => `__builtin_classify_type(${field}) == __builtin_classify_type((void*)0)`,
};
const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** `script` is structs.ts as JavaScript. Throws if it differs from the header. */
export async function checkStructs(script, includeFolder) {
    const structs = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    const lines = ["#include <starwheel/starwheel.h>"];
    const expect = (condition, subject) => lines.push(`_Static_assert(${condition}, "structs.ts is wrong about ${subject}");`);
    for (const [name, layout] of Object.entries(structs).filter(([key]) => key.endsWith("Layout"))) {
        const struct = `starwheel_${snakeCase(name.replace(/Layout$/, ""))}`;
        for (const { name: key, type, offset } of structs.fieldsOf(layout)) {
            const field = snakeCase(key);
            expect(`offsetof(${struct}, ${field}) == ${offset} && ${hasType[type](`((${struct}*)0)->${field}`)}`, `${struct}.${field}`);
        }
        expect(`sizeof(${struct}) == ${structs.sizeOf(layout)}`, `the size of ${struct}`);
    }
    structs.parameterTypes.forEach((type, value) => expect(`STARWHEEL_${type.toUpperCase()} == ${value}`, `the type ${type}`));
    structs.parameterHints.forEach((hint, value) => expect(`STARWHEEL_HINT_${hint.toUpperCase()} == ${value}`, `the hint ${hint}`));
    execFileSync("emcc", ["-fsyntax-only", "-I", includeFolder, "-x", "c", "-"], { input: lines.join("\n"), stdio: ["pipe", "inherit", "inherit"] });
}
