// Checks that a value from an imported file has the types that the page relies on.

/** @typedef {(value: any) => boolean} Schema */

/** @type {Schema} */
export const text = (value) => typeof value === "string";

/** @type {Schema} */
export const count = (value) => Number.isSafeInteger(value) && value >= 0;

/** @type {(...values: unknown[]) => Schema} */
export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);

/** @type {(schema: Schema) => Schema} */
export const optional = (schema) => (value) => value === undefined || value === null || schema(value);

/** @type {(schema: Schema) => Schema} */
export const listOf = (schema) => (value) => Array.isArray(value) && value.every(schema);

/** @type {(schema: Schema) => Schema} */
export const tableOf = (schema) => (value) => value instanceof Object && Object.values(value).every(schema);

/** @type {(schemas: Record<string, Schema>) => Schema} */
export const fields = (schemas) => (value) =>
  value instanceof Object && Object.entries(schemas).every(([name, schema]) => schema(value[name]));
