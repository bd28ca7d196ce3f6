// The core checks a scene and a picture itself. These let a page refuse one without reading it all.
export const mostSceneBytes = 2 ** 19;
export const longestPictureSide = 8192;

// The program's limits on an SVG.
export const mostSvgBytes = 10e6;
export const mostSvgDepth = 100;
export const mostSvgElements = 200_000;
export const mostSvgFilterSteps = 2000;

/** A song is decoded whole, and takes 23 MB a minute. */
export const mostSongMinutes = 20;

/** The limit on any other file that is fetched. */
export const mostFileBytes = 2 ** 26;

/** A download fails when nothing has come for this long. */
export const longestSilenceMs = 15_000;
