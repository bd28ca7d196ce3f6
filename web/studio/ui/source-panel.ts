import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { StarwheelError } from "../../src/index.js";
import type { Work } from "../model/work.js";

// Typing after a pause this long is a new step of undo.
const pauseMs = 800;
const fromWork = Annotation.define<boolean>();
const colors = HighlightStyle.define([
    { tag: tags.comment, color: "#7f89a6" },
    { tag: tags.string, color: "#8fdcb0" },
    { tag: tags.number, color: "#ffc387" },
    { tag: tags.atom, color: "#c9a5ff" },
    { tag: tags.propertyName, color: "#9dbcff" },
]);

/** The scene's text. It has no history of its own: the work's undo covers typing too. */
export class SourcePanel {
    readonly #work: Work;
    readonly #view: EditorView;
    #marked: StarwheelError | undefined;
    #pauseTimer = 0;
    #isTyping = false;

    constructor(parent: HTMLElement, work: Work) {
        this.#work = work;
        const extensions = [
            lineNumbers(),
            lintGutter(),
            highlightActiveLine(),
            highlightActiveLineGutter(),
            keymap.of(defaultKeymap),
            StreamLanguage.define(toml),
            syntaxHighlighting(colors),
            EditorView.lineWrapping,
            EditorView.theme({}, { dark: true }),
            EditorView.contentAttributes.of({ id: "toml", "aria-label": "The scene as TOML" }),
            EditorView.updateListener.of(({ docChanged, transactions, state }) => {
                if (docChanged && !transactions.some((change) => change.annotation(fromWork))) this.#type(state.doc.toString());
            }),
        ];
        this.#view = new EditorView({ parent, extensions });
    }

    /** Marks the error if it has a place in the text. */
    show(error: StarwheelError | undefined): void {
        const view = this.#view;
        const text = (this.#work.draft?.text ?? this.#work.scene.toml).replace(/\r\n?/g, "\n");
        const old = view.state.doc.toString();
        if (text !== old && !this.#isTyping) {
            // Replacing only what differs keeps the cursor and the scroll position.
            const shorter = Math.min(text.length, old.length);
            let [from, tail] = [0, 0];
            while (from < shorter && text[from] === old[from]) ++from;
            while (tail < shorter - from && text.at(-1 - tail) === old.at(-1 - tail)) ++tail;
            view.dispatch({ changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) }, annotations: fromWork.of(true) });
        }
        if (error === this.#marked) return;
        this.#marked = error;
        view.dispatch(setDiagnostics(view.state, error && error.line > 0 ? [this.#diagnosticOf(error)] : []));
    }

    goToError(): void {
        const anchor = this.#marked && this.#marked.line > 0 ? this.#diagnosticOf(this.#marked).from : 0;
        this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
        this.#view.focus();
    }

    #type(text: string): void {
        this.#isTyping = true;
        this.#work.type(text);
        this.#isTyping = false;
        // The work may have changed the text, to refuse the flashing that someone else allowed.
        this.show(this.#marked);
        clearTimeout(this.#pauseTimer);
        this.#pauseTimer = setTimeout(() => {
            this.#work.endGesture();
        }, pauseMs);
    }

    #diagnosticOf({ line: number, column, reason }: StarwheelError): Diagnostic {
        const { doc } = this.#view.state;
        const line = doc.line(Math.min(number, doc.lines));
        // The core counts code points.
        const start = Array.from(line.text).slice(0, Math.max(column - 1, 0)).join("").length;
        const [word = ""] = /^("[^"]*"?|[^\s=,]*)/.exec(line.text.slice(start)) ?? [];
        return { from: line.from + start, to: line.from + start + word.length, severity: "error", message: reason };
    }
}
