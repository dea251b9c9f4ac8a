// What the server offers. It is filled in once, before any view is shown.

/** @type {Served} */
export const served = { default: "", games: [], notations: [] };
