/** A stretch of a line that has one spacing and one direction. */
export interface Run {
    text: string;
    isJoined: boolean;
    isRightToLeft: boolean;
}

const anyOf = (scripts: string) => new RegExp(`[${scripts.replace(/\w+\s*/g, (script) => `\\p{sc=${script.trim()}}`)}]`, "u");

// Scripts whose letters touch, through their strokes or along a headline. src/assets/pango_text.cpp has the same list.
const joinedRightToLeft = "Arabic Syriac Nko Mandaic Adlam Hanifi_Rohingya Manichaean Sogdian Psalter_Pahlavi";
const joined = anyOf(`${joinedRightToLeft} Mongolian Phags_Pa Devanagari Bengali Gurmukhi Syloti_Nagri Tirhuta Modi Sharada Newa Ogham`);
const rightToLeft = anyOf(`${joinedRightToLeft} Hebrew Thaana Samaritan`);
const neutral = anyOf("Common Inherited");

/** In reading order. Spaces, digits and punctuation count as part of the script before them. */
function runsOf(line: string): Run[] {
    const runs: Run[] = [];
    let leading = "";
    for (const character of line) {
        const last = runs.at(-1);
        const kind = { isJoined: joined.test(character), isRightToLeft: rightToLeft.test(character) };
        const isNeutral = neutral.test(character);
        if (last && (isNeutral || (last.isJoined === kind.isJoined && last.isRightToLeft === kind.isRightToLeft))) last.text += character;
        else if (isNeutral) leading += character;
        else runs.push({ text: (last ? "" : leading) + character, ...kind });
    }
    return runs;
}

export function startsRightToLeft(paragraph: string): boolean {
    return runsOf(paragraph)[0]?.isRightToLeft ?? false;
}

/**
 * A canvas has one letter spacing for all that it draws at once, so a line that mixes joined scripts with
 * others is drawn in pieces. They are listed from left to right.
 */
export function piecesOf(line: string, isRightToLeft: boolean): Run[] {
    const runs = runsOf(line);
    if (runs.every((run) => run.isJoined === runs[0]?.isJoined)) return [{ text: line, isJoined: runs[0]?.isJoined ?? false, isRightToLeft }];
    // Neighbours that run against the paragraph's direction swap places.
    const pieces: Run[] = [];
    let swapFrom = 0;
    for (const run of runs) {
        if (run.isRightToLeft === isRightToLeft) swapFrom = pieces.push(run);
        else pieces.splice(swapFrom, 0, run);
    }
    return isRightToLeft ? pieces.reverse() : pieces;
}
