// The service worker. It keeps each file that has been fetched, so that the lab then works with no network.

const scope = self as unknown as ServiceWorkerGlobalScope;
const CACHE = `pacman-rl ${scope.registration.scope}`;

async function respond(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const kept = await cache.match(address);
  if (kept && address.startsWith(`${scope.registration.scope}files/`)) return kept; // named by their contents
  try {
    const response = await fetch(request.url, { cache: "no-cache", redirect: request.redirect });
    if (response.ok) cache.put(address, response.clone()).catch(() => {});
    return response;
  } catch {
    return kept ?? Response.error();
  }
}

/** The page lists the files that it needs, and those that it may need. Others are from an earlier release. */
async function keep(needed: string[], optional: string[]): Promise<void> {
  await Promise.all(needed.map((address) => respond(new Request(address))));
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (![...needed, ...optional].includes(request.url)) await cache.delete(request);
  }
}

scope.oninstall = () => scope.skipWaiting();
scope.onactivate = (event) => event.waitUntil(scope.clients.claim());
scope.onmessage = (event) => event.waitUntil(keep(event.data.needed, event.data.optional));
scope.onfetch = (event) => {
  if (event.request.url.startsWith(scope.registration.scope)) event.respondWith(respond(event.request));
};

export {};
