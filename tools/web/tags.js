// What the page shows of a game's PGN tags.
import { dotted } from "./words.js";

/**
 * Whether a tag holds more than PGN's signs for the unknown.
 * @param {string} value
 */
export const isStated = (value) => !/^[?*.\s-]*$/.test(value);

/**
 * The value of a tag, or "" if it states nothing.
 * @param {Tags} tags
 * @param {string} name
 */
export function tagOf(tags, name) {
  const value = tags.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1] ?? "";
  return isStated(value) ? value : "";
}

/**
 * Whether nothing says who began, so that the colours are mere labels.
 * @param {Tags} tags
 */
export const isFirstUnknown = (tags) => tags.some(([name, value]) => name === "First" && value === "?");

/** @param {string} result */
export const scoreText = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

/** @param {{tags: Tags, title: string}} game */
export function occasionText({ tags, title }) {
  const [event, round] = [tagOf(tags, "Event"), tagOf(tags, "Round")];
  return dotted(title, event !== title && event, round && `Round ${round}`, tagOf(tags, "Date"));
}

/** @param {{tags: Tags}} game */
export function playersText({ tags }) {
  const names = [tagOf(tags, "White"), tagOf(tags, "Black")];
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : "";
}
