// Tests that a value from a file has the shape that the page relies on.

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
export const text = (value) => typeof value === "string";

/** @type {Shape} */
export const count = (value) => Number.isSafeInteger(value) && value >= 0;

/** @type {(...values: unknown[]) => Shape} */
export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);

/** @type {(shape: Shape) => Shape} */
export const optional = (shape) => (value) => value === undefined || value === null || shape(value);

/** @type {(shape: Shape) => Shape} */
export const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);

/** @type {(shape: Shape) => Shape} */
export const tableOf = (shape) => (value) => value instanceof Object && Object.values(value).every(shape);

/** @type {(shapes: Record<string, Shape>) => Shape} */
export const fields = (shapes) => (value) =>
  value instanceof Object && Object.entries(shapes).every(([name, shape]) => shape(value[name]));
