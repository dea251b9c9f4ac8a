// Starts the page on a static site: the library answers from a worker, and a service worker keeps the page offline.
import { backend } from "../web/api.js";
import { keepButton } from "./keep.js";
import { askWorker } from "./link.js";

backend.isSite = true;
backend.fetch = async (url, { body, signal }) => {
  const { pathname, searchParams } = new URL(url, location.href);
  const route = pathname.slice(pathname.lastIndexOf("/") + 1);
  const given = /** @type {string | Blob | undefined} */ (body);
  const { status, type, text } = await askWorker(route, Object.fromEntries(searchParams), {
    body: given,
    signal,
  });
  return new Response(text, { status, headers: { "Content-Type": type } });
};

await import("../web/main.js");
document.querySelector("header")?.append(keepButton());

// The offline copy comes last, so that it does not hold up the first move. Without one, the page still works.
await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
