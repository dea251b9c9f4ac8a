// How the package reaches the module and the tables in a browser. Under Node, node.js replaces both functions.

export const sources = {
  /** @type {import("./transfers.js").Fetch} */
  fetch: (url, options) => fetch(url, options),
  /**
   * The full address of tables, whose name may be relative to the page.
   * @param {string} tables
   */
  addressOf: (tables) => new URL(tables, location.href).href,
};
