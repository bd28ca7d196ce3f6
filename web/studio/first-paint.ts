// Runs before the page has a body, so that a link for OBS is transparent from its first paint.
import { isBareLink } from "./model/bare-link.js";

document.documentElement.className = isBareLink(location.hash) ? "bare" : "studio";
