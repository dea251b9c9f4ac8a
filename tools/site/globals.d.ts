// What the site's writer tells the service worker. Paths are relative to the site.

declare const RELEASE: {
  folder: string;
  files: string[];
  /** The folders of the tables. */
  tables: string[];
  keptPrefix: string;
};
